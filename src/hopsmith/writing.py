"""From candidates to checked questions."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path

from hopsmith.chains.evidence import quote
from hopsmith.checks import first_fault
from hopsmith.records import Candidate, Chain, Question, Step, digest


@dataclass(frozen=True)
class Attempt:
    question: Question
    # Why the question is refused, if it is.
    fault: str | None


def attempt(candidates: Iterable[Candidate], model: str | Path, *, batch_size: int) -> Iterator[Attempt]:
    """Write and check each candidate, in order. The model is loaded when the first one arrives."""
    remaining = iter(candidates)
    while batch := list(islice(remaining, batch_size)):
        from hopsmith.models.folder import load_writer  # slow to import, so bad input is refused first

        chains = [_as_read(candidate) for candidate in batch]
        ladders = load_writer(model).write(chains, partial(_opening, batch))
        for candidate, chain, ladder in zip(batch, chains, ladders, strict=True):
            steps = tuple(
                Step(question, hop.bridges, hop.passages[0], evidence)
                for question, hop, evidence in zip(ladder, candidate.chain, candidate.evidence, strict=True)
            )
            answer = chain[0].target
            name = digest(answer, ladder, [step.passage.content for step in steps])
            yield Attempt(Question(name, answer, steps, Path(model).name), first_fault(chain, ladder))


def _opening(batch: Sequence[Candidate], row: int, ladder: tuple[str, ...]) -> str:
    """A rewrite copies the rung before as far as the bridge, and starts a description there."""
    if not ladder:
        return batch[row].opening
    bridge = re.escape(batch[row].chain[len(ladder)].target)
    found = re.search(rf"(?: (?:the|an?))? [\"“]?{bridge}(?!\w)", ladder[-1], re.IGNORECASE)
    return f"{ladder[-1][: found.start()]} the" if found else ""


def _as_read(candidate: Candidate) -> Chain:
    """The chain with each passage cut down to its evidence."""
    return tuple(
        replace(hop, passages=(quote(hop.passages[0], evidence),))
        for hop, evidence in zip(candidate.chain, candidate.evidence, strict=True)
    )
