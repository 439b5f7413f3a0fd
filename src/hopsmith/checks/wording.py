"""Each rung must be one whole question that stands alone."""

import re
from itertools import pairwise

from hopsmith.checks.trial import Trial
from hopsmith.text.phrases import name_spans
from hopsmith.text.words import STOP_WORDS, words

_DANGLING = re.compile(
    r"^(?:This|These|We|Our)\b|\b(?:this|these|we|our|us|me|my|here|the (?:following|above))\b"
)
_REPEAT = 3
DANGLES = "does not stand alone"


def find_fault(trial: Trial, step: int) -> str | None:
    question = trial.ladder[step]
    tokens = words(question)
    if not question.endswith("?") or len(tokens) < 3 or "\ufffd" in question:
        return "not a question"
    runs = [tokens[at : at + _REPEAT] for at in range(len(tokens) - _REPEAT + 1)]
    if (
        any(runs.count(run) > 1 and sum(word not in STOP_WORDS for word in run) > 1 for run in runs)
        or tokens[0] == tokens[-1]  # "In which film did she star in?"
        or _joins_a_name_to_itself(question)
    ):
        return "repeats itself"
    return DANGLES if _DANGLING.search(question) else None


def _joins_a_name_to_itself(question: str) -> bool:
    """As "the road from Tarn to Tarn" does."""
    return any(
        question[slice(*first)] == question[slice(*second)]
        and len(words(question[first[1] : second[0]])) <= 1
        for first, second in pairwise(name_spans(question))
    )
