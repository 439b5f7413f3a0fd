"""Scores from per-example statistics that add up, which makes their intervals cheap."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 1000

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Metric:
    # [examples, statistics]
    statistics: Array
    # Scores from 0 to 1, [samples], from each sample's summed statistics, [samples, statistics].
    score: Callable[[Array], Array]


def mean(values: Iterable[float]) -> Metric:
    return Metric(
        np.array([[value, 1] for value in values], dtype=float), lambda sums: sums[:, 0] / sums[:, 1]
    )


def estimate(scorers: Mapping[str, Metric | None], members: Sequence[int]) -> dict[str, Any]:
    """`n`, each score of these examples from 0 to 100, and the scores' 95% `intervals`."""
    metrics = {name: metric for name, metric in scorers.items() if metric}
    parts = [metric.statistics[list(members)] for metric in metrics.values()]
    statistics, size, rng = np.hstack(parts), len(members), np.random.default_rng(0)
    draws = (np.bincount(rng.integers(size, size=size), minlength=size) for _ in range(RESAMPLES))
    sums = np.array([statistics.sum(axis=0), *(draw @ statistics for draw in draws)])
    columns = np.hsplit(sums, np.cumsum([part.shape[1] for part in parts[:-1]], dtype=int))
    values, intervals = {}, {}
    for (name, metric), own in zip(metrics.items(), columns, strict=True):
        scores = 100 * metric.score(own)
        values[name] = round(float(scores[0]), 2)
        intervals[name] = np.percentile(scores[1:], [2.5, 97.5]).round(2).tolist()
    return {"n": size, **dict.fromkeys(scorers), **values, "intervals": intervals}


def by_hops(hops: Sequence[int | None]) -> dict[str, list[int]]:
    """The places of "all" examples, and of those with each hop count."""
    groups = {"all": list(range(len(hops)))}
    for count in sorted(set(filter(None, hops))):
        groups[str(count)] = [at for at, own in enumerate(hops) if own == count]
    return groups
