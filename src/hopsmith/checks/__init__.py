"""Reasons to refuse a ladder. Each file holds one check, `find_fault(chain, ladder)`."""

from collections.abc import Sequence

from hopsmith.checks import answering, grounding, leaks, rewriting, wording
from hopsmith.records import Chain


def first_fault(chain: Chain, ladder: Sequence[str]) -> str | None:
    """Why the ladder is refused, or None. `chain` holds the evidence that the writer read."""
    faults = (check.find_fault(chain, ladder) for check in (leaks, wording, rewriting, grounding, answering))
    return next(filter(None, faults), None)
