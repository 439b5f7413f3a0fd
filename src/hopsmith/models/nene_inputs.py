"""NENE's four kinds of training input, drawn and shuffled afresh at every step."""

import random
from collections.abc import Sequence

from hopsmith.models.settings import InputKind
from hopsmith.records import Unit

# A positive is filled with non-essential units up to this many characters, about 300 tokens.
POSITIVE_LENGTH = 1100
# Added to each unit's weight, so that any can be drawn.
_LEAST_WEIGHT = 0.003


def draw_inputs(
    essential: Sequence[Unit], non_essential: Sequence[Unit], rng: random.Random
) -> dict[InputKind, list[Unit]]:
    """Each kind of input that the example has the units for."""
    inputs: dict[InputKind, list[Unit]] = {"anchor": list(essential), "positive": list(essential)}
    for unit in draw(non_essential, len(non_essential), rng):
        length = sum(len(item.text) for item in (*inputs["positive"], unit))
        if length <= POSITIVE_LENGTH or len(inputs["positive"]) == len(essential):
            inputs["positive"].append(unit)
    if non_essential:
        # Negatives are about as long as the anchor, so that length alone cannot tell them from it.
        inputs["easy_negative"] = draw(non_essential, len(essential), rng)
    if non_essential and len(essential) > 1:
        kept = rng.sample(essential, rng.randrange(1, len(essential)))
        inputs["hard_negative"] = kept + draw(non_essential, len(essential) - len(kept), rng)
    return {kind: rng.sample(units, len(units)) for kind, units in inputs.items()}


def draw(units: Sequence[Unit], count: int, rng: random.Random) -> list[Unit]:
    """Up to `count` different units, by lot. A likely one is drawn more often, since those mislead."""
    return sorted(units, key=lambda unit: rng.expovariate(unit.chance + _LEAST_WEIGHT))[:count]
