"""Passages that look like a question's own, and do not help to answer it."""

import random
from collections.abc import Callable, Sequence
from functools import cache
from itertools import filterfalse, islice

from hopsmith.corpus.search import Index
from hopsmith.exports.fields import answers
from hopsmith.records import Passage, Question, Step
from hopsmith.text.words import mentions, stems

# How many look-alikes are tried for each place in the context.
_TRIES = 10
# A passage with this share of the evidence's words repeats it, as an overlapping chunk does.
_REPEATS = 0.8
# With only a part of a step's answer, such as a surname, a passage needs this share of the step's question.
_RESTATES = 0.5


class Distractors:
    def __init__(self, collection: Sequence[Passage]) -> None:
        self._index = Index(collection)
        self._stems = cache(lambda passage: stems(_whole(passage)))

    def context(self, question: Question, size: int) -> list[Passage]:
        """The question's passages among its nearest distractors, up to `size` in all, in a seeded order."""
        own = list(dict.fromkeys(step.passage for step in question.steps))
        alike = self._index.nearest(f"{question.question} {question.steps[0].question}", _TRIES * size)
        passages = own + list(islice(filterfalse(self._helps(question), alike), max(size - len(own), 0)))
        random.Random(question.id).shuffle(passages)
        return passages

    def _helps(self, question: Question) -> Callable[[Passage], bool]:
        """A test by words alone. It errs towards leaving a passage out."""
        names = {name: stems(name) for name in (*answers(question), question.steps[0].sub_answer)}
        facts = [_stating(step) for step in question.steps]
        texts = {step.passage.text for step in question.steps}

        def helps(passage: Passage) -> bool:
            known = self._stems(passage)
            return (
                passage.text in texts
                or any(_holds(passage, known, *name) for name in names.items())
                or any(states(passage, known) for states in facts)
            )

        return helps


def _stating(step: Step) -> Callable[[Passage, frozenset[str]], bool]:
    """Whether a passage, given with its stems, may state the step's fact."""
    named = stems(step.sub_answer)
    asked = stems(step.sub_question) - named
    evidence = stems(step.quote)

    def states(passage: Passage, known: frozenset[str]) -> bool:
        if evidence and len(evidence & known) >= _REPEATS * len(evidence):
            return True
        if _holds(passage, known, step.sub_answer, named):
            return not asked or bool(asked & known)
        return bool(named & known) and len(asked & known) >= _RESTATES * len(asked)

    return states


def _holds(passage: Passage, known: frozenset[str], name: str, named: frozenset[str]) -> bool:
    """A name such as "The Who" has no stems."""
    return named <= known if named else mentions(_whole(passage), name)


def _whole(passage: Passage) -> str:
    return " ".join([passage.title, *passage.headings, passage.text])
