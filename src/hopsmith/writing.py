"""From candidates to checked questions."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from hopsmith.chains.evidence import as_read
from hopsmith.checks import first_fault
from hopsmith.checks.trial import Trial
from hopsmith.corpus.search import Index
from hopsmith.records import Attempt, Candidate, Question, Step, digest
from hopsmith.text.words import STOP_WORDS

# "the", and up to three words that may say what the name after them is, as in "the rock band".
_EPITHET = re.compile(r" (?:the|an?)((?: [\w-]+){1,3})$", re.IGNORECASE)


def attempt(
    candidates: Iterable[Candidate],
    model: str | Path,
    collection: Index,
    *,
    batch_size: int,
    checks: bool = True,
) -> Iterator[Attempt]:
    """Write and check each candidate, in order. The model is loaded when the first one arrives."""
    remaining = iter(candidates)
    while batch := list(islice(remaining, batch_size)):
        from hopsmith.models.folder import load_writer  # slow to import, so bad input is refused first

        ladders = load_writer(model).write(list(map(as_read, batch)), partial(_opening, batch))
        for candidate, ladder in zip(batch, ladders, strict=True):
            trial = Trial(candidate, ladder, collection)
            fault = first_fault(trial) if checks else None
            yield Attempt(_question(candidate, trial, Path(model).name), fault)


def _question(candidate: Candidate, trial: Trial, model: str) -> Question:
    parts = candidate.chain, candidate.evidence, trial.ladder, trial.sub_questions, trial.scores
    steps = tuple(
        Step(rung, hop.bridges, hop.passages[0], evidence, sub_question, hop.target, scores)
        for hop, evidence, rung, sub_question, scores in zip(*parts, strict=True)
    )
    name = digest(trial.answer, trial.ladder, [passage.content for passage in trial.passages])
    return Question(name, trial.answer, steps, model, candidate.chain[0].aliases)


def _opening(batch: Sequence[Candidate], row: int, ladder: tuple[str, ...]) -> str:
    """A rewrite copies the rung before as far as the bridge, and starts a description there."""
    if not ladder:
        return batch[row].opening
    bridge = re.escape(batch[row].chain[len(ladder)].target)
    found = re.search(rf"(?: (?:the|an?))? [\"“]?{bridge}(?!\w)", ladder[-1], re.IGNORECASE)
    if not found:
        return ""
    kept = ladder[-1][: found.start()]
    epithet = _EPITHET.search(kept)
    if epithet and STOP_WORDS.isdisjoint(epithet[1].split()):
        kept = kept[: epithet.start()]  # the model decides whether those words stay
    return f"{kept} the"
