"""Every name and number in a rung must come from the evidence read so far."""

from hopsmith.checks.trial import Trial
from hopsmith.models.prompts import step_prompts
from hopsmith.text.phrases import name_spans
from hopsmith.text.words import stems, words


def find_fault(trial: Trial, step: int) -> str | None:
    read = " ".join(step_prompts(trial.chain[: step + 1]))
    return None if is_grounded(trial.ladder[step], read) else "invents a name or number"


def is_grounded(question: str, text: str) -> bool:
    # A lone capitalised word that opens the question need not be a name.
    names = [question[start:end] for start, end in name_spans(question) if start or " " in question[:end]]
    numbers = [word for word in words(question) if word.isdecimal()]
    return stems(" ".join(names + numbers)) <= stems(text)
