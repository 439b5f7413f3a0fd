import random

from hypothesis import given
from hypothesis import strategies as st

from hopsmith.chains.units import split_units
from hopsmith.models.nene_inputs import POSITIVE_LENGTH, draw_inputs
from hopsmith.records import Passage

UNITS = split_units("7", [Passage(text=f"Pier {number} is {'very ' * 20}long.") for number in range(30)])


@given(st.integers(1, 5), st.integers(0, 25), st.integers())
def test_each_kind_of_input_is_made_as_the_paper_says(count, spare, seed):
    essential, others = set(UNITS[:count]), set(UNITS[count : count + spare])
    drawn = draw_inputs(UNITS[:count], UNITS[count : count + spare], random.Random(seed))
    inputs = {kind: set(units) for kind, units in drawn.items()}
    assert all(
        len(inputs[kind]) == len(drawn[kind]) and inputs[kind] <= essential | others for kind in inputs
    )
    assert inputs["anchor"] == essential
    assert inputs["positive"] > essential if others else inputs["positive"] == essential
    assert sum(len(unit.text) for unit in inputs["positive"]) <= POSITIVE_LENGTH
    assert ("easy_negative" in inputs) == bool(others)
    assert ("hard_negative" in inputs) == bool(others and count > 1)
    if others:
        assert set() < inputs["easy_negative"] <= others
    if others and count > 1:
        assert set() < inputs["hard_negative"] & essential < essential
        assert inputs["hard_negative"] & others


def test_every_draw_has_its_own_units_and_order():
    rng = random.Random(0)
    draws = [draw_inputs(UNITS[:3], UNITS[3:], rng) for _ in range(40)]
    assert len({tuple(inputs["anchor"]) for inputs in draws}) == 6
    assert {unit for inputs in draws for unit in inputs["positive"]} == set(UNITS)
