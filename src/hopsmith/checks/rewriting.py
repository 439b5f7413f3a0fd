"""Each rung must swap a bridge for a description from its own passage, and keep the rest."""

from hopsmith.checks.trial import Trial
from hopsmith.text.words import stems, words

_KEPT_SHARE = 0.8


def find_fault(trial: Trial) -> str | None:
    rewrites = zip(trial.chain[1:], trial.ladder, trial.ladder[1:], trial.descriptions, strict=False)
    for hop, before, after, description in rewrites:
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
        added = stems(description) & stems(f"{passage.title} {passage.text}")
        if added <= stems(before) or (
            len(added) < 2 and not any(stems(name) & added for name in (passage.title, *hop.bridges))
        ):
            return "a rewrite describes too little"
    return None
