"""`evaluate`: scores for a system on a question set, or for a model's predictions."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, overload

from hopsmith.corpus.collection import Documents
from hopsmith.errors import InputError
from hopsmith.evaluation.report import Scores, score_predictions
from hopsmith.records import Prediction, Question
from hopsmith.scoring.report import Report, score_system
from hopsmith.scoring.results import Results


@overload
def evaluate(predictions: str | Path | Iterable[Prediction]) -> dict[str, Scores]: ...


@overload
def evaluate(
    questions: str | Path | Iterable[Question],
    /,
    output: str | Path | None = None,
    *,
    results: Results | None,
    k: int | Iterable[int] | None = None,
    corpus: Documents | None = None,
) -> Report: ...


def evaluate(
    predictions: str | Path | Iterable[Any],
    output: str | Path | None = None,
    *,
    results: Results | None = None,
    k: int | Iterable[int] | None = None,
    corpus: Documents | None = None,
) -> Mapping[str, Mapping[str, Any]]:
    """Scores for "all" rows and for each hop count.

    With `results`, the first argument is a question set, and what a system retrieved or answered is scored.
    `k` holds the depths for recall (1, 2, 5 and 10), `corpus` the documents that the system searched (the
    set's own), and `output` is a file for each question's scores.
    Without `results`, it is predictions, which are scored against their references.
    """
    if results is not None:
        return score_system(predictions, output, results=results, k=k, corpus=corpus)
    if any(option is not None for option in (output, k, corpus)):
        raise InputError(
            "-k, --corpus and -o are for scoring a system. Give its results with --results FILE."
        )
    return score_predictions(predictions)
