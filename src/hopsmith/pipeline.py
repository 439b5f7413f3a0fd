"""`generate`: files -> passages -> graph -> chains -> questions -> checks -> set."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import cycle, islice
from pathlib import Path

from hopsmith.chains.drawing import Drawer
from hopsmith.chains.graph import Graph
from hopsmith.checks.repeats import Accepted
from hopsmith.corpus.collection import Documents, listed, read_collection
from hopsmith.errors import InputError, NothingProducedError
from hopsmith.models.manifest import find_model
from hopsmith.output import check_writable, extending, write_rows
from hopsmith.progress import log, progress_bar, tell
from hopsmith.records import Question, QuestionSet
from hopsmith.writing import Attempt, attempt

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
    overwrite: bool = False,
) -> QuestionSet:
    """Write `n` questions from files, folders or passages, shared evenly between the hop counts.

    There are fewer if the documents give no more. A larger `n` gives the same questions first.
    Unless `overwrite` is set, a file at `output` is replaced only by a set that starts with all its lines.
    """
    lengths = sorted({hops} if isinstance(hops, int) else set(hops))
    if n < 1 or not lengths or not set(lengths) <= set(HOPS):
        raise InputError("n must be at least 1, and each hop count must be 2, 3 or 4.")
    documents, path = listed(documents), None if output is None else Path(output)
    if path:
        check_writable(path, inputs=(item for item in documents if isinstance(item, Path)))
    find_model(model)
    graph = Graph(read_collection(documents, output=path))
    tell(f"Passages: {len(graph.passages)}. Terms that link them: {len(graph.bridges())}.")
    drawer, accepted, refused = Drawer(graph, seed), Accepted(), Counter[str]()
    streams = [
        _passing(attempt(drawer.candidates(length), model, batch_size=_BATCH), accepted, refused)
        for length in lengths
    ]
    turns = _in_turn(streams, n)
    questions: list[Question] = []
    with progress_bar("Writing", total=n, unit="questions") as bar:
        for question in extending(path, turns) if path and not overwrite else turns:
            questions.append(question)
            bar.update()
    if not questions:
        raise NothingProducedError(f"No question could be written. {_shortfall(refused, lengths)}")
    if path:
        write_rows(path, questions)
    if len(questions) < n:
        log.warning(
            f"Only {len(questions)} of {n} questions could be written. {_shortfall(refused, lengths)}"
        )
    return QuestionSet(tuple(questions), dict(refused.most_common()))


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


def _passing(attempts: Iterable[Attempt], accepted: Accepted, refused: Counter[str]) -> Iterator[Question]:
    for result in _fresh_first(attempts, accepted):
        if fault := result.fault or accepted.find_fault(result.question):
            refused[fault] += 1
        else:
            accepted.add(result.question)
            yield result.question


def _fresh_first(attempts: Iterable[Attempt], accepted: Accepted) -> Iterator[Attempt]:
    """The attempts until patience runs out. Those that open like an accepted question wait until then."""
    waiting, misses = [], 0
    for result in attempts:
        misses += 1
        if not result.fault and accepted.has_opening(result.question):
            waiting.append(result)
        else:
            misses = misses if result.fault or accepted.find_fault(result.question) else 0
            yield result
        if misses == PATIENCE:
            break
    yield from waiting


def _shortfall(refused: Counter[str], lengths: list[int]) -> str:
    remedy = "Add documents about the same things" + (", or ask for fewer hops." if lengths != [2] else ".")
    if not refused:
        return f"No further passage states a fact about a thing that another describes. {remedy}"
    reason = refused.most_common(1)[0][0]
    return f"No further chain passed the checks ({refused.total()} refused; most often: {reason}). {remedy}"
