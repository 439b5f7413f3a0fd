"""Each rung must swap a bridge for a description from its own passage, and keep the rest."""

from collections.abc import Sequence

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
        if len(rest & stems(after)) < _KEPT_SHARE * len(rest):
            return "a rewrite loses the question"
        [passage] = hop.passages
        added = (stems(after) - stems(before)) & stems(f"{passage.title} {passage.text}")
        if len(added) < 2 and not any(stems(onward) & added for onward in hop.bridges):
            return "a rewrite describes too little"
    return None
