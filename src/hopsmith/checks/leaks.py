"""A question must not give away its answer, or a bridge that it should describe."""

from collections.abc import Sequence

from hopsmith.records import Chain
from hopsmith.text.words import mentions


def find_fault(chain: Chain, ladder: Sequence[str]) -> str | None:
    for at, question in enumerate(ladder):
        if mentions(question, chain[0].target):
            return "names the answer"
        if any(mentions(question, name) for hop in chain[1 : at + 1] for name in (hop.target, hop.mention)):
            return "names a bridge"
    return None
