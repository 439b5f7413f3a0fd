from collections import Counter

import pytest

from hopsmith.training.curriculum import plan_batches
from hopsmith.training.recipe import Curriculum

HOPS = [1] * 400 + [2] * 200 + [3] * 100 + [4] * 50


def drawn(batches, stage):
    return [
        pair
        for batch in batches
        if batch.stage == stage
        for pair in zip(batch.examples, batch.weights, strict=True)
    ]


@pytest.mark.parametrize(
    ("stage", "expected"),
    [
        (1, {(1, 1.0): 400, (2, 0.1): 20, (3, 0.1): 10, (4, 0.1): 5}),
        (2, {(1, 0.8): 400, (2, 1.0): 200, (3, 0.1): 10, (4, 0.1): 5}),
        (3, {(1, 0.8): 400, (2, 0.8): 200, (3, 1.0): 100, (4, 0.1): 5}),
        (4, {(1, 0.8): 400, (2, 0.8): 200, (3, 0.8): 100, (4, 1.0): 50}),
    ],
)
def test_each_stage_has_the_papers_shares_and_weights(stage, expected):
    pairs = drawn(plan_batches(HOPS, Curriculum(), batch_size=8, seed=0), stage)
    assert Counter((HOPS[example], weight) for example, weight in pairs) == expected
    assert len(set(pairs)) == len(pairs)


def test_stages_come_in_order_from_the_first_stage():
    stages = [batch.stage for batch in plan_batches(HOPS, Curriculum(first_stage=2), batch_size=8, seed=0)]
    assert stages == sorted(stages)
    assert set(stages) == {2, 3, 4}


def test_a_capped_level_uses_every_example_before_it_repeats_one():
    batches = plan_batches(HOPS, Curriculum(caps={1: 100}), batch_size=8, seed=0)
    by_stage = [
        [example for example, _ in drawn(batches, stage) if HOPS[example] == 1] for stage in (1, 2, 3, 4)
    ]
    assert [len(examples) for examples in by_stage] == [100] * 4
    assert len(set().union(*by_stage)) == 400
