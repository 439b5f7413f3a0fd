"""A set must not ask the same thing twice."""

from collections.abc import Hashable

from hopsmith.records import Question
from hopsmith.text.words import key, stems


class Accepted:
    """The questions of a set so far."""

    def __init__(self) -> None:
        self._marks: set[Hashable] = set()

    def find_fault(self, question: Question) -> str | None:
        return None if self._marks.isdisjoint(_marks(question)) else "repeats another question"

    def add(self, question: Question) -> None:
        self._marks.update(_marks(question))


def _marks(question: Question) -> list[Hashable]:
    """The same words in any order, or the same answer reached through the same bridges."""
    bridges = (key(bridge) for step in question.steps for bridge in step.bridges)
    return [stems(question.question), (key(question.answer), *bridges)]
