"""Each rung must swap a bridge for a description from its own passage, and keep the rest."""

from hopsmith.checks.premises import passage_stems
from hopsmith.checks.trial import Trial
from hopsmith.text.words import stems, words


def find_fault(trial: Trial, step: int) -> str | None:
    hop, after = trial.chain[step], trial.ladder[step]
    if any(2 * len(stems(bridge) & stems(after)) < len(stems(bridge)) for bridge in hop.bridges):
        return "a rung does not name its bridge"
    if not step:
        return None
    before = trial.ladder[step - 1]
    if words(before) == words(after):
        return "a rung does not change"
    rest = stems(before) - stems(hop.target)
    has_new_start = words(before)[0] != words(after)[0] and words(before)[0] not in words(hop.target)
    if has_new_start or not rest <= stems(after):
        return "a rewrite loses the question"
    added = stems(trial.descriptions[step - 1]) & passage_stems(hop.passages)
    if added <= stems(before) or (
        len(added) < 2 and not any(stems(name) & added for name in (hop.passages[0].title, *hop.bridges))
    ):
        return "a rewrite describes too little"
    return None
