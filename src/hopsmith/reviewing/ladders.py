"""A ladder cut into runs of text for the page, so that the browser never counts characters."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import Any, TypedDict

from hopsmith.display import location
from hopsmith.records import Question, Span, Step
from hopsmith.text.words import WORD, key, words


class Run(TypedDict):
    text: str
    # In a rung, words that the rung before lacks. In a passage, the evidence.
    marked: bool
    # The step whose answer this is: 0 for the question's own answer, and otherwise a bridge.
    term: int | None


def marked_steps(question: Question) -> list[dict[str, Any]]:
    steps, marked = question.steps, []
    parents = [_parent(steps, at) for at in range(len(steps))]
    for at, step in enumerate(steps):
        passage = step.passage
        later = {other: steps[other].sub_answer for other in range(at + 1, len(steps))}
        onward = {other: term for other, term in later.items() if parents[other] == at}
        rewritten = _rewritten(steps[at - 1].question, step.question) if at else []
        marked.append(
            {
                "parent": parents[at],
                "term": step.sub_answer,
                "rung": _runs(step.question, rewritten, later),
                "place": passage.place,
                "source": location(passage),
                "passage": _runs(passage.text, step.evidence, {at: step.sub_answer} | onward),
                "scores": step.scores,
            }
        )
    return marked


def _parent(steps: Sequence[Step], at: int) -> int | None:
    """The latest earlier step that lists the bridge to this one. A chain may branch."""
    holders = [other for other in range(at) if key(steps[at].sub_answer) in map(key, steps[other].bridges)]
    return max(holders, default=at - 1) if at else None


def _rewritten(before: str, after: str) -> list[Span]:
    found = list(WORD.finditer(after))
    changes = SequenceMatcher(None, words(before), words(after), autojunk=False).get_opcodes()
    return [
        (found[first].start(), found[last - 1].end())
        for kind, _, _, first, last in changes
        if kind in ("replace", "insert")
    ]


def _mentions(text: str, terms: Mapping[int, str]) -> Iterator[tuple[Span, int]]:
    for step, term in terms.items():
        phrase = r"\s+".join(map(re.escape, term.split()))
        for found in re.finditer(rf"(?<!\w){phrase}(?!\w)", text, re.IGNORECASE):
            yield found.span(), step


def _runs(text: str, marked: Sequence[Span], terms: Mapping[int, str]) -> list[Run]:
    mentions = dict(_mentions(text, terms))
    cuts = {0, len(text), *(cut for span in (*marked, *mentions) for cut in span if 0 < cut < len(text))}
    return [
        Run(
            text=text[at:stop],
            marked=any(start <= at < end for start, end in marked),
            term=next((step for (start, end), step in mentions.items() if start <= at < end), None),
        )
        for at, stop in pairwise(sorted(cuts))
    ]
