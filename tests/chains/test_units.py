import pytest
from hypothesis import given
from hypothesis import strategies as st

from hopsmith.chains.units import bare_units, prior_ranking, select_units, split_units
from hopsmith.corpus.collection import read_collection
from hopsmith.records import Passage

UNITS = bare_units(Passage(text=f"Kato owns {number} cats. Tana floods Alby.") for number in range(6))


def test_the_priors_find_the_answer_and_a_sentence_on_its_bridge(demo):
    best = list(prior_ranking(split_units("Okeley Institute", read_collection(demo))))[:3]
    assert "Okeley Institute" in best[0].text
    assert any(unit.passage != best[0].passage and "Ilse Varnhagen" in unit.text for unit in best)


@given(st.lists(st.text(max_size=40), max_size=4), st.text(max_size=5), st.randoms())
def test_priors_are_chances_that_no_order_changes(texts, answer, random):
    passages = [Passage(title=text[:8], text=text) for text in texts]
    units = split_units(answer, passages)
    random.shuffle(passages)
    assert [(unit, unit.prior) for unit in split_units(answer, passages)] == [(u, u.prior) for u in units]
    assert all(0 <= unit.chance <= 1 for unit in units)


@given(st.lists(st.floats(0, 1), min_size=1, max_size=12), st.booleans())
def test_a_selection_holds_different_units_of_the_pool_and_is_never_empty(chances, from_every_passage):
    ranking = dict(zip(UNITS, sorted(chances, reverse=True), strict=False))
    selected = select_units(ranking, from_every_passage=from_every_passage)
    assert len(set(selected)) == len(selected) > 0
    assert set(selected) <= set(ranking)
    if from_every_passage:
        assert {unit.passage for unit in selected} == {unit.passage for unit in ranking}


@pytest.mark.parametrize(
    ("chances", "count"), [([0.9, 0.8, 0.1], 2), ([0.9, 0.1, 0.1], 1), ([0.3, 0.3, 0.3], 3)]
)
def test_a_selection_has_the_size_with_the_best_expected_f1(chances, count):
    ranking = dict(zip(UNITS, chances, strict=False))
    assert select_units(ranking, from_every_passage=False) == UNITS[:count]
