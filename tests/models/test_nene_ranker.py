import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from hopsmith.chains.units import split_units
from hopsmith.models.folder import load_trainable
from hopsmith.models.manifest import Manifest
from hopsmith.models.nene_ranker import WINDOW, select
from hopsmith.records import Passage, Unit

PASSAGES = [
    Passage(title=f"Pier {number}", text=f"Kato owns {number} cats. Tana floods Alby {number} times.")
    for number in range(40)
]


@pytest.fixture(scope="module")
def ranker(tiny_bases):
    torch.manual_seed(0)
    return (
        load_trainable(Manifest(method="nene", base=str(tiny_bases["t5"]), lora_rank=None), None)
        .eval()
        .ranker
    )


def test_a_long_pool_is_ranked_in_rounds_and_never_cut(ranker, monkeypatch):
    passages = [*PASSAGES, Passage(text="Usk and " * 900), Passage(text="x" * 5000)]
    rounds, encode = [], ranker.backbone.encode
    monkeypatch.setattr(ranker.backbone, "encode", lambda inputs: rounds.append(inputs) or encode(inputs))
    ranking = ranker.rank("Kato", passages)
    for passage in passages:
        spans = sorted(unit.span for unit in ranking if unit.passage == passage)
        assert "".join(passage.text[start:end] for start, end in spans).replace(
            " ", ""
        ) == passage.text.replace(" ", "")
    assert list(ranking.values()) == sorted(ranking.values(), reverse=True)
    assert len(rounds[0]) > len(rounds[1]) >= len(rounds[-1]) == 1
    assert max(len(tokens) for inputs in rounds for tokens in inputs) <= WINDOW + 10


def test_the_order_of_the_passages_does_not_matter(ranker):
    forward, backward = (ranker.rank("7 cats", passages) for passages in (PASSAGES, PASSAGES[::-1]))
    assert list(forward.items()) == list(backward.items())


@given(st.lists(st.floats(0, 1), min_size=1, max_size=12), st.booleans())
def test_a_selection_holds_different_units_of_the_pool_and_is_never_empty(chances, from_every_passage):
    ranking = dict(zip(split_units("Kato", PASSAGES), sorted(chances, reverse=True), strict=False))
    selected = select(ranking, from_every_passage=from_every_passage)
    assert len(set(selected)) == len(selected) > 0
    assert set(selected) <= set(ranking)
    if from_every_passage:
        assert {unit.passage for unit in selected} == {unit.passage for unit in ranking}


@pytest.mark.parametrize(
    ("chances", "count"), [([0.9, 0.8, 0.1], 2), ([0.9, 0.1, 0.1], 1), ([0.3, 0.3, 0.3], 3)]
)
def test_a_selection_has_the_size_with_the_best_expected_f1(chances, count):
    ranking = {Unit(PASSAGES[0], (at, at + 1)): chance for at, chance in enumerate(chances)}
    assert select(ranking, from_every_passage=False) == list(ranking)[:count]
