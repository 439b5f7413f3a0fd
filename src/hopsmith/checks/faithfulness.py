"""The evidence must state all that each rung assumes, and give its answer."""

from typing import TYPE_CHECKING

from hopsmith.checks.trial import Trial

if TYPE_CHECKING:
    from hopsmith.models.verifier import Chances

SUPPORTED = 0.8
UNSTATED = "assumes something that its passages do not state"
WRONG_ANSWER = "its passages give another answer"


def find_fault(trial: Trial) -> str | None:
    from hopsmith.models.verifier import verify  # slow to import

    for step, scores in enumerate(trial.scores):
        [chances] = verify([trial.claim(step)])
        scores["support"] = chances.supported
        if chances.supported < SUPPORTED:
            return likelier_fault(chances)
    return None


def likelier_fault(chances: "Chances") -> str:
    return WRONG_ANSWER if chances.wrong_answer > chances.unstated else UNSTATED
