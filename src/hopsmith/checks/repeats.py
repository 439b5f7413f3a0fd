"""A set must not ask the same thing twice."""

from collections.abc import Hashable

from hopsmith.records import Question
from hopsmith.text.words import key, stems


class Accepted:
    """The questions of a set so far."""

    def __init__(self) -> None:
        self._marks: set[Hashable] = set()
        self._openings: set[Hashable] = set()

    def find_fault(self, question: Question) -> str | None:
        return None if self._marks.isdisjoint(_marks(question)) else "repeats another question"

    def has_opening(self, question: Question) -> bool:
        """Whether a question of any length already reaches this answer through this first bridge."""
        return _route(question)[:2] in self._openings

    def add(self, question: Question) -> None:
        self._marks.update(_marks(question))
        self._openings.add(_route(question)[:2])


def _marks(question: Question) -> list[Hashable]:
    """The same words in any order, or the same answer reached through the same bridges."""
    return [stems(question.question), _route(question)]


def _route(question: Question) -> tuple[str, ...]:
    return key(question.answer), *(key(bridge) for step in question.steps for bridge in step.bridges)
