"""Overlap between predictions and their references, by hop count."""

from collections.abc import Iterable
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import NotRequired, TypedDict, cast

from pydantic import BaseModel, PositiveInt

from hopsmith.errors import InputError
from hopsmith.evaluation.bootstrap import RESAMPLES, by_hops, estimate
from hopsmith.evaluation.tokens import TOKENISER, tokenise
from hopsmith.progress import tell
from hopsmith.records import Fact, Prediction
from hopsmith.rows import located, read_rows


class Scores(TypedDict):
    """Scores from 0 to 100, with 95% bootstrap intervals. `meteor` is None without Java."""

    n: int
    bleu4: float | None
    meteor: float | None
    rouge_l: float | None
    # The ranker's sentences against the gold ones. Present when every row has reference_facts.
    facts_f1: NotRequired[float]
    facts_em: NotRequired[float]
    intervals: dict[str, list[float]]
    signature: str


class _Row(BaseModel):
    question: str
    reference: str
    hops: PositiveInt | None = None
    facts: frozenset[Fact] = frozenset()
    reference_facts: frozenset[Fact] = frozenset()


def score_predictions(predictions: str | Path | Iterable[Prediction]) -> dict[str, Scores]:
    """Scores for "all" rows and for each hop count, from a file or from what `predict` returned."""
    rows = _read(predictions)
    try:
        signature = f"pycocoevalcap:{version('pycocoevalcap')}|tok:{TOKENISER}|refs:1|bootstrap:{RESAMPLES}"
    except PackageNotFoundError as error:
        raise InputError("Scoring needs pycocoevalcap. Install it with: pip install pycocoevalcap") from error
    from hopsmith.evaluation import metrics

    pairs = [(tokenise(row.question), tokenise(row.reference)) for row in rows]
    with metrics.meteor(pairs) as meteor:
        if meteor is None:
            tell("METEOR is missing: it needs Java on the PATH.")
        scorers = {"bleu4": metrics.bleu4(pairs), "meteor": meteor, "rouge_l": metrics.rouge_l(pairs)}
        if all(row.reference_facts for row in rows):
            chosen = [(row.facts, row.reference_facts) for row in rows]
            scorers |= {"facts_f1": metrics.set_f1(chosen), "facts_em": metrics.exact_match(chosen)}
        signature += f"|meteor:{'1.5' if meteor else 'missing'}"
        return {
            name: cast(Scores, estimate(scorers, members) | {"signature": signature})
            for name, members in by_hops([row.hops for row in rows]).items()
        }


def _read(predictions: str | Path | Iterable[Prediction]) -> list[_Row]:
    if isinstance(predictions, str | Path):
        name, records = str(predictions), read_rows(Path(predictions))
    else:
        name, records = "The list", ((str(item.id), item.record()) for item in predictions)
    rows = []
    for place, record in records:
        if "format" in record and "reference" not in record:
            raise InputError(
                f"{name} holds a question set. To score your system on it, add --results FILE, "
                "where each row has a question's id and its retrieved_ids, retrieved_texts or response."
            )
        with located(place):
            rows.append(_Row.model_validate(record))
    if not rows:
        raise InputError(f"{name} holds no predictions.")
    return rows
