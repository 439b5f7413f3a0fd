"""Each step's evidence must state all that its one-hop question assumes, and single out its answer."""

from hopsmith.checks.trial import Trial

SOUND = 0.7
UNSTATED = "assumes something that its passages do not state"


def find_fault(trial: Trial, step: int) -> str | None:
    from hopsmith.models.verifier import verify, verify_step  # slow to import

    claim = trial.claim(step)
    chances = verify_step(claim, trial.chain[step].bridges) if trial.strict else verify([claim])[0]
    trial.scores[step]["support"] = chances.supported
    if chances.supported >= SOUND:
        return None
    if chances.unstated >= chances.wrong_answer:
        return f"is garbled, or {UNSTATED}"
    return "a description does not single out its bridge" if step else "does not single out its answer"
