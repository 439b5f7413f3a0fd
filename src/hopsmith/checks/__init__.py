"""Reasons to refuse a ladder. Each check is a file with `find_fault(trial)`."""

from hopsmith.checks import (
    ambiguity,
    answering,
    faithfulness,
    grounding,
    leaks,
    rewriting,
    shortcuts,
    wording,
)
from hopsmith.checks.trial import Trial

# Those that need no model come first.
CHECKS = (leaks, wording, rewriting, grounding, faithfulness, answering, shortcuts, ambiguity)


def first_fault(trial: Trial) -> str | None:
    """Why the ladder is refused, or None."""
    return next(filter(None, (check.find_fault(trial) for check in CHECKS)), None)
