"""From candidates to checked questions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from hopsmith.chains.evidence import quote
from hopsmith.checks import first_fault
from hopsmith.corpus.passages import digest
from hopsmith.records import Candidate, Chain, Question, Step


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
        for candidate, chain, ladder in zip(batch, chains, load_writer(model).write(chains), strict=True):
            steps = tuple(
                Step(question, hop.bridges, hop.passages[0], evidence)
                for question, hop, evidence in zip(ladder, candidate.chain, candidate.evidence, strict=True)
            )
            answer = chain[0].target
            name = digest(answer, ladder, [step.passage.content for step in steps])
            yield Attempt(Question(name, answer, steps, Path(model).name), first_fault(chain, ladder))


def _as_read(candidate: Candidate) -> Chain:
    return tuple(
        replace(hop, passages=(quote(hop.passages[0], evidence),))
        for hop, evidence in zip(candidate.chain, candidate.evidence, strict=True)
    )
