"""`generate`: files -> passages -> graph -> chains -> questions -> checks -> set."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import asdict, dataclass
from functools import partial
from itertools import repeat
from pathlib import Path

from hopsmith.chains.drawing import Drawer
from hopsmith.chains.graph import Graph
from hopsmith.corpus.collection import Documents, listed, read_collection
from hopsmith.corpus.search import Index
from hopsmith.errors import InputError, NothingProducedError
from hopsmith.journal import Journal, Memory, no_memory, origin
from hopsmith.models.manifest import find_model
from hopsmith.output import check_holds_only_refusals, check_writable, claimed, write_rows
from hopsmith.progress import log, progress_bar
from hopsmith.prospects import forecasting, shortfall, tell_links
from hopsmith.records import Attempt, Passage, Question, QuestionSet, digest
from hopsmith.selection import select
from hopsmith.writing import attempt

HOPS = (2, 3, 4)
_BATCH = 16


@dataclass(frozen=True)
class _Settings:
    hops: list[int]
    seed: int
    model: str | Path
    across_files: bool
    checks: bool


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
    settings = _Settings(
        sorted({hops} if isinstance(hops, int) else set(hops)), seed, model, across_files, checks
    )
    if n < 1 or not settings.hops or not set(settings.hops) <= set(HOPS):
        raise InputError("n must be at least 1, and each hop count must be 2, 3 or 4.")
    documents = listed(documents)
    path, refused_path = (None if name is None else Path(name) for name in (output, refused))
    outputs = list(filter(None, (path, refused_path)))
    for at, name in enumerate(outputs):
        check_writable(name, inputs=[*documents, *outputs[:at]])
    if refused_path and not overwrite:
        check_holds_only_refusals(refused_path)
    identity = asdict(settings) | {"model": digest(Path(model).name, find_model(model)[1])}
    questions, refusals = list[Question](), list[Attempt]()
    with claimed(path) if path else nullcontext():
        passages = read_collection(documents, leave_out=outputs)
        journal = path and Journal(path, origin(documents, passages, identity), overwrite=overwrite)
        found = select(
            _attempts(passages, n, settings, journal.remember if journal else no_memory), n, refusals
        )
        with progress_bar("Writing", total=n, unit="questions") as bar:
            for question in journal.saving(found) if journal else found:
                questions.append(question)
                bar.update()
    if refused_path:
        write_rows(refused_path, refusals)
    reasons = Counter(str(result.fault) for result in refusals)
    if not questions:
        raise NothingProducedError(f"No question could be written. {shortfall(reasons, settings.hops)}")
    if len(questions) < n:
        log.warning(
            f"Only {len(questions)} of {n} questions could be written. {shortfall(reasons, settings.hops)}"
        )
    return QuestionSet(tuple(questions), dict(reasons.most_common()))


def _attempts(
    passages: Sequence[Passage], n: int, settings: _Settings, remember: Memory
) -> list[Iterator[Attempt]]:
    """For each hop count, its candidates as they are drawn, written and checked."""
    graph, index = Graph(passages), Index(passages)
    tell_links(graph, n, settings.hops, across_files=settings.across_files)
    drawer = Drawer(graph, settings.seed, partial(_scout, remember), across_files=settings.across_files)

    def stream(hops: int) -> Iterator[Attempt]:
        for candidate, result in attempt(
            drawer.candidates(hops),
            settings.model,
            index,
            sizes=repeat(_BATCH),
            checks=settings.checks,
            remember=remember,
        ):
            if result.fault:
                drawer.blame(candidate, result.step)
            yield result

    wanted = n / len(settings.hops)
    return [
        forecasting(stream(hops), wanted, partial(drawer.visited.__getitem__, hops)) for hops in settings.hops
    ]


def _scout(remember: Memory, prompts: Sequence[str]) -> list[float]:
    def work() -> list[float]:
        from hopsmith.models.scout import scout  # slow to import, so bad input is refused first

        return scout(prompts)

    return remember(prompts, work)
