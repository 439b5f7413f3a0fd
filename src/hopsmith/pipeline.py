"""`generate`: files -> passages -> graph -> chains -> questions -> checks -> set."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import cycle, filterfalse, islice
from pathlib import Path

from hopsmith.chains.drawing import Drawer
from hopsmith.chains.graph import Graph
from hopsmith.checks.variety import PER_BRIDGE, Accepted
from hopsmith.corpus.collection import Documents, listed, read_collection
from hopsmith.corpus.search import Index
from hopsmith.errors import InputError, NothingProducedError
from hopsmith.models.manifest import find_model
from hopsmith.output import check_holds_only, check_writable, extending, write_rows
from hopsmith.progress import log, progress_bar, tell
from hopsmith.records import Attempt, Question, QuestionSet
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
    Unless `overwrite` is set, a file at `output` is replaced only by a set that starts with all its lines.
    `refused` is a file for the candidates that were refused. It may replace an earlier run's.
    """
    lengths = sorted({hops} if isinstance(hops, int) else set(hops))
    if n < 1 or not lengths or not set(lengths) <= set(HOPS):
        raise InputError("n must be at least 1, and each hop count must be 2, 3 or 4.")
    documents = listed(documents)
    path, refused_path = (None if name is None else Path(name) for name in (output, refused))
    outputs = list(filter(None, (path, refused_path)))
    for at, name in enumerate(outputs):
        check_writable(name, inputs=[*(item for item in documents if isinstance(item, Path)), *outputs[:at]])
    if refused_path and not overwrite:
        check_holds_only(refused_path, field="reasons")
    find_model(model)
    graph = Graph(read_collection(documents, leave_out=outputs))
    _tell_prospects(graph, n, lengths, across_files=across_files)
    drawer, index = Drawer(graph, seed, _scout, across_files=across_files), Index(graph.passages)
    write = partial(attempt, model=model, collection=index, batch_size=_BATCH, checks=checks)
    accepted, refusals = Accepted(), list[Attempt]()
    turns = _in_turn(
        [_passing(write(drawer.candidates(length)), accepted, refusals) for length in lengths], n
    )
    questions: list[Question] = []
    with progress_bar("Writing", total=n, unit="questions") as bar:
        for question in extending(path, turns) if path and not overwrite else turns:
            questions.append(question)
            bar.update()
    if path and questions:
        write_rows(path, questions)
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


def _scout(prompts: Sequence[str]) -> list[float]:
    from hopsmith.models.scout import scout  # slow to import, so bad input is refused first

    return scout(prompts)


def _shortfall(refused: Counter[str], lengths: list[int]) -> str:
    remedy = "Add documents about the same things" + (", or ask for fewer hops." if lengths != [2] else ".")
    if not refused:
        return f"No further passage states a fact about a thing that another describes. {remedy}"
    reason = refused.most_common(1)[0][0]
    return f"No further chain passed the checks ({refused.total()} refused; most often: {reason}). {remedy}"
