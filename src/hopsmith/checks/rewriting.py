"""Each rung must swap a bridge for a description from its own passage, and keep the rest."""

from collections.abc import Sequence

from rapidfuzz.distance import Postfix, Prefix

from hopsmith.records import Chain
from hopsmith.text.words import stems, words

_KEPT_SHARE = 0.8


def find_fault(chain: Chain, ladder: Sequence[str]) -> str | None:
    for hop, before, after in zip(chain[1:], ladder, ladder[1:], strict=False):
        if words(before) == words(after):
            return "a rung does not change"
        bridge = stems(hop.target)
        if 2 * len(bridge & stems(before)) < len(bridge):
            return "the rung before does not name the bridge"
        rest = stems(before) - bridge
        has_new_start = words(before)[0] != words(after)[0] and words(before)[0] not in words(hop.target)
        if has_new_start or len(rest & stems(after)) < _KEPT_SHARE * len(rest):
            return "a rewrite loses the question"
        [passage] = hop.passages
        added = stems(description(before, after)) & stems(f"{passage.title} {passage.text}")
        if added <= stems(before) or (
            len(added) < 2 and not any(stems(name) & added for name in (passage.title, *hop.bridges))
        ):
            return "a rewrite describes too little"
    return None


def description(before: str, after: str) -> str:
    """The words that a rewrite put in."""
    old, new = (question.rstrip("?").replace("'s ", " 's ").split() for question in (before, after))
    start = Prefix.similarity(old, new)
    end = Postfix.similarity(old[start:], new[start:])
    if start and new[start - 1].lower() == "the":
        start -= 1
    return " ".join(new[start : len(new) - end]).replace(" 's", "'s")
