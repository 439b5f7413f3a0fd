"""Which of the sound questions enter a set, and in what order."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, filterfalse, islice

from hopsmith.checks.variety import Accepted
from hopsmith.records import Attempt, Question

# The search for one hop count ends after this many refused candidates in a row.
PATIENCE = 200


def select(streams: Sequence[Iterable[Attempt]], n: int, refused: list[Attempt]) -> Iterator[Question]:
    """Up to `n` questions, from one stream of attempts for each hop count. The rest join `refused`.

    The streams take turns, so that a set does not depend on `n`. One that runs dry misses its turns.
    """
    accepted, missed = Accepted(), 0
    for stream in islice(cycle([_varied(item, accepted, refused) for item in streams]), min(n, sys.maxsize)):
        question = next(stream, None)
        missed = 0 if question else missed + 1
        if question:
            yield question
        elif missed == len(streams):
            return


def _varied(attempts: Iterable[Attempt], accepted: Accepted, refused: list[Attempt]) -> Iterator[Question]:
    """The sound questions until patience runs out. One that would make the set less varied waits its turn."""

    def is_admitted(question: Question) -> bool:
        if fault := accepted.find_fault(question):
            refused.append(Attempt(question, fault))
        else:
            accepted.add(question)
        return not fault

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
            if is_admitted(question):
                misses = 0
                yield question
        if misses == PATIENCE:
            break
    yield from filter(is_admitted, waiting)
