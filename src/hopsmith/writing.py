"""From candidates to checked questions."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, takewhile
from pathlib import Path

from hopsmith.chains.evidence import as_read
from hopsmith.checks import first_fault
from hopsmith.checks.trial import Trial
from hopsmith.corpus.search import Index
from hopsmith.journal import Memory, no_memory
from hopsmith.records import Attempt, Candidate, Question, Step, digest
from hopsmith.text.words import STOP_WORDS

# "the", and up to three words that may say what the name after them is, as in "the rock band".
_EPITHET = re.compile(r" (?:the|an?)((?: [\w-]+){1,3})$", re.IGNORECASE)


def attempt(
    candidates: Iterable[Candidate],
    model: str | Path,
    collection: Index,
    *,
    sizes: Iterable[int],
    checks: bool = True,
    strict: bool = True,
    remember: Memory = no_memory,
) -> Iterator[tuple[Candidate, Attempt]]:
    """Write and check each candidate, in order, in batches of these sizes."""
    remaining = iter(candidates)
    for batch in takewhile(bool, (list(islice(remaining, size)) for size in sizes)):
        ladders = remember(batch, partial(_write, batch, model))
        for candidate, ladder in zip(batch, ladders, strict=True):
            trial = Trial(candidate, tuple(ladder), collection, strict=strict)
            fault, step, trial.scores = remember((candidate, trial.ladder), partial(_check, trial, checks))
            yield candidate, Attempt(_question(candidate, trial, Path(model).name), fault, step)


def _write(batch: Sequence[Candidate], model: str | Path) -> Sequence[Sequence[str]]:
    from hopsmith.models.folder import load_writer  # slow to import, so bad input is refused first

    return load_writer(model).write(list(map(as_read, batch)), partial(_opening, batch))


def _check(trial: Trial, checks: bool) -> tuple[str | None, int, list[dict[str, float]]]:
    reason, step = (checks and first_fault(trial)) or (None, 0)
    return reason, step, trial.scores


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
