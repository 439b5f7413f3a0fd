"""Questions that are known to be faulty, made from sound ones, to train and to measure the checks."""

import random
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from hopsmith.chains.arrangement import holds
from hopsmith.checks.premises import passage_stems
from hopsmith.datasets.layouts import Layout
from hopsmith.records import Claim, Example, Passage
from hopsmith.rows import located, read_rows
from hopsmith.text.phrases import DATE, QUANTITY, inner_names
from hopsmith.text.words import WORD, content_words, fold, stems

Fault = Literal[
    "shortcut",
    "swapped answer",
    "likely wrong answer",
    "swapped name or number",
    "edited fact",
    "missing passage",
    "broken link",
]


class Edit(Layout):
    """A change that makes the question false, and a wrong answer. An unsound question has neither."""

    old: str = ""
    new: str = ""
    wrong_answer: str = ""


def read_edits(path: Path) -> dict[str | int | None, Edit]:
    edits = {}
    for place, row in read_rows(path):
        with located(place):
            edit = Edit.model_validate(row)
        edits[edit.id] = edit
    return edits


def faulty(example: Example, donors: Sequence[Example], edit: Edit | None, seed: int) -> dict[Fault, Claim]:
    """Each kind of faulty claim that the example gives. `donors` lend names and numbers."""
    rng = random.Random(f"{seed} {example.id}")
    claim = Claim(example.question, example.answer, example.passages)
    foreign = [donor.answer for donor in rng.sample(donors, min(len(donors), 60))]
    foreign = [text for text in foreign if not any(holds(passage, text) for passage in claim.passages)]
    own = [phrase for passage in claim.passages for phrase in _phrases(passage.text)]
    rng.shuffle(own)
    found: dict[Fault, Iterable[Claim]] = {
        "shortcut": (
            replace(claim, question=part.question)
            for part in example.parts[-1:]
            if part.answer == claim.answer
        ),
        "swapped answer": (replace(claim, answer=text) for text in _like(claim.answer, own + foreign, claim)),
        "swapped name or number": _with_swapped_phrase(claim, rng.choice([own, []]) + foreign, rng),
        "missing passage": _without_a_passage(claim, rng),
        "broken link": _with_broken_link(claim, example, foreign, rng),
    }
    if edit and edit.old:
        found["edited fact"] = [replace(claim, question=claim.question.replace(edit.old, edit.new, 1))]
        found["likely wrong answer"] = [replace(claim, answer=edit.wrong_answer)]
    return {fault: case for fault, cases in found.items() if (case := next(iter(cases), claim)) != claim}


def _phrases(text: str) -> list[str]:
    values = [match[0] for pattern in (DATE, QUANTITY) for match in pattern.finditer(text)]
    return values + inner_names(text)


def _shape(text: str) -> tuple[bool, ...]:
    is_date, has_digit = bool(DATE.search(text)), any(map(str.isdigit, text))
    return is_date, has_digit, not has_digit and text.islower(), not has_digit and " " in text


def _like(phrase: str, choices: Iterable[str], claim: Claim) -> Iterator[str]:
    """The choices that have the phrase's shape, and no word of the question or answer."""
    taken = stems(f"{claim.question} {claim.answer}")
    return (text for text in choices if _shape(text) == _shape(phrase) and taken.isdisjoint(stems(text)))


def _with_swapped_phrase(claim: Claim, choices: Sequence[str], rng: random.Random) -> Iterator[Claim]:
    phrases = _phrases(claim.question)
    for phrase in rng.sample(phrases, len(phrases)):
        for text in _like(phrase, choices, claim):
            yield replace(claim, question=claim.question.replace(phrase, text, 1))


def _without_a_passage(claim: Claim, rng: random.Random) -> Iterator[Claim]:
    """The answer stays in sight, but something that the question says does not."""
    for gone in rng.sample(claim.passages, len(claim.passages)):
        rest = tuple(passage for passage in claim.passages if passage != gone)
        lost = (stems(claim.question) & passage_stems([gone])) - passage_stems(rest)
        if len(lost) > 1 and any(holds(passage, claim.answer) for passage in rest):
            yield replace(claim, passages=rest)


def _with_broken_link(
    claim: Claim, example: Example, names: Sequence[str], rng: random.Random
) -> Iterator[Claim]:
    """The passage that describes a bridge is made to describe something else."""
    for rung in rng.sample(example.ladder[1:], len(example.ladder[1:])):
        old = sorted(content_words(rung.bridge) - content_words(claim.question))
        for name in _like(rung.bridge, names, claim):
            spelling = {word: rng.choice(WORD.findall(name) or [name]) for word in old}
            passages = list(claim.passages)
            passages[rung.document] = _respelt(passages[rung.document], spelling)
            yield replace(claim, passages=tuple(passages))


def _respelt(passage: Passage, spelling: dict[str, str]) -> Passage:
    def word(match: re.Match[str]) -> str:
        return spelling.get(fold(match[0]), match[0])

    return replace(passage, title=WORD.sub(word, passage.title), text=WORD.sub(word, passage.text))
