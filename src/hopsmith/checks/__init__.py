"""Reasons to refuse a ladder. Each check is a file with `find_fault(trial, step)`."""

from itertools import product

from hopsmith.checks import (
    ambiguity,
    answering,
    clues,
    faithfulness,
    grounding,
    leaks,
    rewriting,
    shortcuts,
    wording,
)
from hopsmith.checks.trial import Trial

# Each group runs over the whole ladder before the next, so the cheap checks come first.
_GROUPS = ((leaks, wording, rewriting, grounding, clues), (faithfulness,), (answering, shortcuts, ambiguity))


def first_fault(trial: Trial) -> tuple[str, int] | None:
    """Why the ladder is refused and at which step, or None."""
    for checks in _GROUPS:
        for step, check in product(range(len(trial.ladder)), checks):
            if reason := check.find_fault(trial, step):
                return reason, step
    return None
