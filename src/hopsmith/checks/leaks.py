"""A question must not give away its answer, or a bridge that it should describe."""

from hopsmith.checks.trial import Trial
from hopsmith.text.words import STOP_WORDS, WORD, fold, mentions, stems

NAMES_ANSWER = "names the answer"


def find_fault(trial: Trial, step: int) -> str | None:
    question = trial.ladder[step]
    if any(_spells(question, name) for name in trial.chain[0].names):
        return NAMES_ANSWER
    replaced = [name for hop in trial.chain[1 : step + 1] for name in hop.names]
    if any(_spells(question, name) or _has_surname(question, name) for name in replaced):
        return "names a bridge"
    return None


def _spells(question: str, phrase: str) -> bool:
    """Whether the phrase is there: as it is, inside a longer word, or in another form or order."""
    if phrase.isupper():  # "TO" is not in "to", nor "SOW" in "sown"
        return mentions(" ".join(word for word in WORD.findall(question) if not word.islower()), phrase)
    is_inside = len(phrase) > 2 and fold(phrase) in fold(question)
    return (
        mentions(question, phrase) or is_inside or (bool(stems(phrase)) and stems(phrase) <= stems(question))
    )


def _has_surname(question: str, name: str) -> bool:
    last = WORD.findall(name)[-1:]
    return any(
        word.istitle() and fold(word) not in STOP_WORDS and word in WORD.findall(question) for word in last
    )
