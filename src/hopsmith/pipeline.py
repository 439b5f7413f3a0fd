"""`generate`: files -> passages -> graph -> chains -> questions -> checks -> set."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from importlib.metadata import version
from itertools import cycle, filterfalse, islice, repeat
from pathlib import Path

from hopsmith.chains.drawing import Drawer
from hopsmith.chains.graph import Graph
from hopsmith.checks.variety import PER_BRIDGE, Accepted
from hopsmith.corpus.collection import Documents, listed, read_collection
from hopsmith.corpus.search import Index
from hopsmith.errors import InputError, NothingProducedError
from hopsmith.journal import Journal, Memory, Origin, content_digest, no_memory
from hopsmith.models.manifest import find_model
from hopsmith.output import check_holds_only_refusals, check_writable, claimed, write_rows
from hopsmith.progress import log, progress_bar, tell
from hopsmith.records import Attempt, Candidate, Passage, Question, QuestionSet, digest
from hopsmith.writing import attempt

HOPS = (2, 3, 4)
# The search for one hop count ends after this many refused candidates in a row.
PATIENCE = 200
_BATCH = 16


def generate(
    documents: Documents,
    output: str | Path | None = None,
    *,
    n: int = 50,
    hops: int | Iterable[int] = 2,
    seed: int = 0,
    model: str | Path = "e2eqr",
    across_files: bool = False,
    checks: bool = True,
    refused: str | Path | None = None,
    overwrite: bool = False,
) -> QuestionSet:
    """Write `n` questions from files, folders or passages, shared evenly between the hop counts.

    There are fewer if the documents give no more. A larger `n` gives the same questions first.
    Each question reaches `output` as it passes, and the same call goes on after an interruption.
    Unless `overwrite` is set, a file that holds anything else is left as it is.
    `refused` is a file for the candidates that were refused. It may replace an earlier run's.
    """
    lengths = sorted({hops} if isinstance(hops, int) else set(hops))
    if n < 1 or not lengths or not set(lengths) <= set(HOPS):
        raise InputError("n must be at least 1, and each hop count must be 2, 3 or 4.")
    documents = listed(documents)
    path, refused_path = (None if name is None else Path(name) for name in (output, refused))
    outputs = list(filter(None, (path, refused_path)))
    for at, name in enumerate(outputs):
        check_writable(name, inputs=[*documents, *outputs[:at]])
    if refused_path and not overwrite:
        check_holds_only_refusals(refused_path)
    manifest = find_model(model)[1]
    with claimed(path) if path else nullcontext():
        passages = read_collection(documents, leave_out=outputs)
        journal = None
        if path:
            settings = {
                "documents": content_digest(passages),
                "hops": lengths,
                "seed": seed,
                "model": digest(Path(model).name, manifest),
                "across_files": across_files,
                "checks": checks,
                "version": version("hopsmith"),
            }
            journal = Journal(path, Origin(settings=settings, paths=_paths(documents)), overwrite=overwrite)
        remember: Memory = journal.remember if journal else no_memory
        graph = Graph(passages)
        _tell_prospects(graph, n, lengths, across_files=across_files)
        drawer = Drawer(graph, seed, partial(_scout, remember), across_files=across_files)
        write = partial(
            attempt,
            model=model,
            collection=Index(passages),
            sizes=repeat(_BATCH),
            checks=checks,
            remember=remember,
        )
        accepted, refusals = Accepted(), list[Attempt]()
        streams = [_passing(_attempts(drawer, length, write), accepted, refusals) for length in lengths]
        questions: list[Question] = []
        with progress_bar("Writing", total=n, unit="questions") as bar:
            for question in (journal.saving if journal else iter)(_in_turn(streams, n)):
                questions.append(question)
                bar.update()
    if refused_path:
        write_rows(refused_path, refusals)
    reasons = Counter(str(result.fault) for result in refusals)
    if not questions:
        raise NothingProducedError(f"No question could be written. {_shortfall(reasons, lengths)}")
    if len(questions) < n:
        log.warning(
            f"Only {len(questions)} of {n} questions could be written. {_shortfall(reasons, lengths)}"
        )
    return QuestionSet(tuple(questions), dict(reasons.most_common()))


def _paths(documents: Sequence[Path | Passage]) -> list[Path]:
    paths = [item.absolute() for item in documents if isinstance(item, Path)]
    return paths if len(paths) == len(documents) else []


def _attempts(
    drawer: Drawer, hops: int, write: Callable[[Iterable[Candidate]], Iterable[tuple[Candidate, Attempt]]]
) -> Iterator[Attempt]:
    for candidate, result in write(drawer.candidates(hops)):
        if result.fault:
            drawer.blame(candidate, result.step)
        yield result


def _tell_prospects(graph: Graph, n: int, lengths: list[int], *, across_files: bool) -> None:
    if across_files and len({passage.source for passage in graph.passages}) < lengths[-1]:
        raise InputError(
            f"A question across files needs {lengths[-1]} of them. Add files, or give each chunk its source."
        )
    bridges = len(graph.bridges())
    tell(f"Passages: {len(graph.passages)}. Terms that link them: {bridges}.")
    if 0 < (most := bridges * PER_BRIDGE * len(lengths)) < n:
        log.warning(f"These documents cannot give more than {most} questions, since so few terms link them.")


def _in_turn(streams: list[Iterator[Question]], n: int) -> Iterator[Question]:
    """Hop counts take turns, so that a set does not depend on `n`. One that runs dry misses its turns."""
    missed = 0
    for stream in islice(cycle(streams), min(n, sys.maxsize)):
        question = next(stream, None)
        missed = 0 if question else missed + 1
        if question:
            yield question
        elif missed == len(streams):
            return


def _passing(attempts: Iterable[Attempt], accepted: Accepted, refused: list[Attempt]) -> Iterator[Question]:
    for question in _varied(attempts, accepted, refused):
        if fault := accepted.find_fault(question):
            refused.append(Attempt(question, fault))
        else:
            accepted.add(question)
            yield question


def _varied(attempts: Iterable[Attempt], accepted: Accepted, refused: list[Attempt]) -> Iterator[Question]:
    """The sound questions until patience runs out. One that would make the set less varied waits its turn."""
    waiting: list[Question] = []
    misses = 0
    for result in attempts:
        misses += 1
        if result.fault:
            refused.append(result)
        else:
            waiting.append(result.question)
        while question := next(filterfalse(accepted.can_wait, waiting), None):
            waiting.remove(question)
            misses = misses if accepted.find_fault(question) else 0
            yield question
        if misses == PATIENCE:
            break
    yield from waiting


def _scout(remember: Memory, prompts: Sequence[str]) -> list[float]:
    def work() -> list[float]:
        from hopsmith.models.scout import scout  # slow to import, so bad input is refused first

        return scout(prompts)

    return remember(prompts, work)


def _shortfall(refused: Counter[str], lengths: list[int]) -> str:
    remedy = "Add documents about the same things" + (", or ask for fewer hops." if lengths != [2] else ".")
    if not refused:
        return f"No further passage states a fact about a thing that another describes. {remedy}"
    reason = refused.most_common(1)[0][0]
    return f"No further chain passed the checks ({refused.total()} refused; most often: {reason}). {remedy}"
