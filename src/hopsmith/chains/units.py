"""Passages cut into the units that NENE ranks, each with a prior that does not depend on their order."""

import math
import re
from collections.abc import Iterable
from itertools import accumulate

from hopsmith.chains.arrangement import canonical
from hopsmith.chains.network import UNIT_WEIGHTS, score
from hopsmith.chains.unit_signals import unit_signals
from hopsmith.records import Candidate, Passage, Span, Unit
from hopsmith.text.sentences import sentence_spans

# A longer sentence, or a longer word, is cut into several units, so that each fits the ranker's window.
_PIECE = re.compile(r"\S{1,60}(?:\s+\S{1,60}){0,69}")
_MOST_SELECTED = 8

# Each unit's chance of being essential, best first.
Ranking = dict[Unit, float]


def split_units(answer: str, passages: Iterable[Passage]) -> list[Unit]:
    """Every sentence with its prior, in an order that depends on the passages' content alone."""
    units = bare_units(passages)
    priors = score(unit_signals(answer, units), UNIT_WEIGHTS)
    return [Unit(unit.passage, unit.span, prior) for unit, prior in zip(units, priors, strict=True)]


def bare_units(passages: Iterable[Passage]) -> list[Unit]:
    return [
        Unit(passage, piece.span())
        for passage in canonical(passages)
        for span in sentence_spans(passage.text)
        for piece in _PIECE.finditer(passage.text, *span)
    ]


def prior_ranking(units: Iterable[Unit]) -> Ranking:
    return best_first({unit: unit.chance for unit in units})


def best_first(chances: dict[Unit, float]) -> Ranking:
    return dict(sorted(chances.items(), key=lambda item: -item[1]))


def leaders(ranking: Ranking) -> dict[Passage, Unit]:
    """Each passage's best unit."""
    return {unit.passage: unit for unit in reversed(ranking)}


def select_units(ranking: Ranking, *, from_every_passage: bool) -> list[Unit]:
    """The leading units, as many as give the highest expected F1."""
    best_of = leaders(ranking)
    forced = [unit for unit in ranking if from_every_passage and best_of[unit.passage] == unit]
    order = forced + [unit for unit in ranking if unit not in forced]
    expected = math.fsum(ranking.values())
    found = list(accumulate(ranking[unit] for unit in order[:_MOST_SELECTED]))
    counts = range(min(max(len(forced), 1), _MOST_SELECTED), len(found) + 1)
    return order[: max(counts, key=lambda count: found[count - 1] / (count + expected), default=0)]


def ranked_evidence(candidate: Candidate, ranking: Ranking) -> tuple[tuple[Span, ...], ...]:
    """The candidate's evidence, and the further sentences that the ranking selects from its passages."""
    passages = [hop.passages[0] for hop in candidate.chain]
    own = {unit: chance for unit, chance in ranking.items() if unit.passage in passages}
    selected = select_units(own, from_every_passage=True)
    return tuple(
        tuple(
            (start, end)
            for start, end in sentence_spans(passage.text)
            if (start, end) in spans
            or any(unit.passage == passage and start <= unit.span[0] < end for unit in selected)
        )
        for passage, spans in zip(passages, candidate.evidence, strict=True)
    )
