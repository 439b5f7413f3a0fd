"""A set must not ask the same thing twice, or lean on one bridge or one type of answer."""

import re
from collections import Counter
from collections.abc import Hashable

from hopsmith.records import Question
from hopsmith.text.phrases import DATE
from hopsmith.text.words import content_words, key, overlap, stems, words

# The most questions of one hop count that start with one bridge.
PER_BRIDGE = 3
# The share of a set that one type of answer may have, while others are to be had.
_TYPE_SHARE = 0.4
# Two questions with one answer that share this much of their words are the same question.
_SAME_WORDS = 0.7

_KINDS = {
    "person": "who whom whose person man woman",
    "place": "where place city town village country state county province region district island",
}
_ASKED_FOR = re.compile(r"\b(?:(who|whom|whose|where)|(?:what|which) (?:(?:is|was|are|were) the )?(\w+))\b")


class Accepted:
    """The questions of a set so far."""

    def __init__(self) -> None:
        self._marks: set[Hashable] = set()
        self._by_answer: dict[str, list[frozenset[str]]] = {}
        self._openings: set[Hashable] = set()
        self._bridges = Counter[Hashable]()
        self._types = Counter[str]()

    def find_fault(self, question: Question) -> str | None:
        alike = self._by_answer.get(key(question.answer), [])
        if not self._marks.isdisjoint(_marks(question)) or any(
            overlap(stems(question.question), other) >= _SAME_WORDS for other in alike
        ):
            return "repeats another question"
        return "its bridge has enough questions" if self._bridges[_bridge(question)] == PER_BRIDGE else None

    def can_wait(self, question: Question) -> bool:
        """Whether the set has this answer through this first bridge, or enough answers of its type."""
        most = max(2, _TYPE_SHARE * (self._types.total() + 1))
        return _route(question)[:2] in self._openings or self._types[answer_type(question)] + 1 > most

    def add(self, question: Question) -> None:
        self._marks.update(_marks(question))
        self._by_answer.setdefault(key(question.answer), []).append(stems(question.question))
        self._openings.add(_route(question)[:2])
        self._bridges[_bridge(question)] += 1
        self._types[answer_type(question)] += 1


def answer_type(question: Question) -> str:
    """A date, number, person or place, or else the word for what is asked for, such as "film"."""
    if DATE.fullmatch(question.answer):
        return "date"
    first = " ".join(words(question.steps[0].question))
    if re.match(r"[$£€]?\d", question.answer) or re.search(r"\bhow (?:many|much|long)\b", first):
        return "number"
    found = _ASKED_FOR.search(first)
    noun = found[1] or found[2] if found else ""
    kinds = (kind for kind, nouns in _KINDS.items() if noun in nouns.split())
    return next(kinds, noun if content_words(noun) else "other")


def _marks(question: Question) -> list[Hashable]:
    """The same words in any order, or the same answer reached through the same bridges."""
    return [stems(question.question), _route(question)]


def _bridge(question: Question) -> Hashable:
    return question.hops, _route(question)[1]


def _route(question: Question) -> tuple[str, ...]:
    return tuple(key(step.sub_answer) for step in question.steps)
