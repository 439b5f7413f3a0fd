"""Telling the user, as early as can be, how many questions the documents will give, and why no more."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from hopsmith.chains.graph import Graph
from hopsmith.checks.variety import PER_BRIDGE
from hopsmith.errors import InputError
from hopsmith.progress import log, tell
from hopsmith.records import Attempt

# The candidates that a forecast rests on.
_SAMPLE = 32


def tell_links(graph: Graph, n: int, lengths: Sequence[int], *, across_files: bool) -> None:
    if across_files and len({passage.source for passage in graph.passages}) < lengths[-1]:
        raise InputError(
            f"A question across files needs {lengths[-1]} of them. Add files, or give each chunk its source."
        )
    bridges = len(graph.bridges())
    tell(f"Passages: {len(graph.passages)}. Terms that link them: {bridges}.")
    if 0 < (most := bridges * PER_BRIDGE * len(lengths)) < n:
        log.warning(f"These documents cannot give more than {most} questions, since so few terms link them.")


def forecasting(
    attempts: Iterable[Attempt], wanted: float, visited: Callable[[], float]
) -> Iterator[Attempt]:
    """Pass one hop count's attempts on. `visited` gives the share of the bridges that they come from."""
    passed = 0
    for count, result in enumerate(attempts, 1):
        passed += not result.fault
        if count == _SAMPLE and (most := round(PER_BRIDGE * (passed + 1) / visited())) < wanted:
            log.warning(
                f"At this rate there will be under {most} questions of {result.question.hops} hops. "
                "The search goes on."
            )
        yield result


def shortfall(refused: Counter[str], lengths: Sequence[int]) -> str:
    remedy = "Add documents about the same things" + (", or ask for fewer hops." if lengths[-1] > 2 else ".")
    if not refused:
        return f"No further passage states a fact about a thing that another describes. {remedy}"
    reason = refused.most_common(1)[0][0]
    return f"No further chain passed the checks ({refused.total()} refused; most often: {reason}). {remedy}"
