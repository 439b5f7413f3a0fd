"""The mean of each blind rating, and how far the raters agree on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from statistics import fmean

from hopsmith.errors import InputError
from hopsmith.progress import log, tell
from hopsmith.reviewing.ratings import Rating, read_all_ratings
from hopsmith.sets import read_set


@dataclass(frozen=True, kw_only=True)
class Agreement:
    """The figures for one rating, over the questions of one hop count, or over all if `hops` is None."""

    hops: int | None
    rating: str
    # The number of questions that have this rating, and the mean of their means. Yes counts 1, and no 0.
    rated: int
    mean: float
    # The number that have it from two raters or more. The rest is of those alone.
    shared: int
    # The share of pairs of raters that gave a question the same value.
    same: float | None
    # Krippendorff's alpha, which has no value when all the ratings are alike.
    alpha: float | None


def measure_agreement(path: Path) -> list[Agreement]:
    lengths = {question.id: question.hops for question in read_set(path)}
    raters = read_all_ratings(path)
    if strays := sum(name not in lengths for ratings in raters.values() for name in ratings):
        log.warning(f"Ratings left out, as their questions are not in {path}: {strays}.")
    figures = []
    for hops in (None, *sorted(set(lengths.values()))):
        names = [name for name, length in lengths.items() if hops in (None, length)]
        for rating in Rating(id="").content():
            if units := list(filter(None, (_values(raters, name, rating) for name in names))):
                figures.append(_figures(hops, rating, units))
    if not figures:
        raise InputError(f"{path} has no ratings yet. Collect them with --blind --rater NAME.")
    tell(f"Raters: {', '.join(raters)}.")
    return figures


def _values(raters: Mapping[str, Mapping[str, Rating]], question: str, rating: str) -> list[int]:
    values = (getattr(ratings[question], rating) for ratings in raters.values() if question in ratings)
    return [int(value) for value in values if value is not None]


def _figures(hops: int | None, rating: str, units: Sequence[Sequence[int]]) -> Agreement:
    """`units` has, for each question, the values that it was given."""
    shared = [values for values in units if len(values) > 1]
    pairs = [first == second for values in shared for first, second in combinations(values, 2)]
    return Agreement(
        hops=hops,
        rating=rating,
        rated=len(units),
        mean=fmean(map(fmean, units)),
        shared=len(shared),
        same=fmean(pairs) if pairs else None,
        alpha=_alpha(shared),
    )


def _alpha(units: Sequence[Sequence[int]]) -> float | None:
    """With the interval distance, which for yes and no is also the nominal one."""
    from nltk.metrics import AnnotationTask, interval_distance  # slow to import

    # Alpha does not depend on which rater gave which value.
    data = [(rater, unit, value) for unit, values in enumerate(units) for rater, value in enumerate(values)]
    if len({value for _, _, value in data}) < 2:
        return None
    return float(AnnotationTask(data, distance=interval_distance).alpha())
