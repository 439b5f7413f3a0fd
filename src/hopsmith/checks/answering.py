"""A one-hop reader must climb the ladder: rung 1 gives the answer, and each description its bridge."""

from hopsmith.checks.trial import Trial
from hopsmith.records import Hop, Passage
from hopsmith.text.phrases import SUBJECT_PRONOUN, bare_title
from hopsmith.text.words import mentions, overlap, stems

# The reader's span may be this many words longer than the phrase, as "the Halden Medal in 1974" is.
_SPARE_WORDS = 3


def find_fault(trial: Trial, step: int) -> str | None:
    hop = trial.chain[step]
    if not step:
        return None if _leads_to_target(trial.ladder[0], hop) else "a reader finds another answer"
    questions = (f"{opening} {trial.descriptions[step - 1]}?" for opening in ("What is", "Who is"))
    if any(_leads_to_target(question, hop) for question in questions):
        return None
    return "a description does not lead to its bridge"


def is_same_answer(found: str, answer: str) -> bool:
    if mentions(found, answer):
        return len(stems(found) - stems(answer)) <= _SPARE_WORDS
    return overlap(stems(found), stems(answer)) >= 0.5


def _leads_to_target(question: str, hop: Hop) -> bool:
    from hopsmith.models.reader import read  # slow to import

    found = read(question, standing_alone(hop.passages[0]))
    return any(is_same_answer(found, name) for name in hop.names)


def standing_alone(passage: Passage) -> str:
    """The evidence with its title in place of an opening pronoun, or before it where it lacks the name."""
    title = bare_title(passage.title)
    if not title or mentions(passage.text, title):
        return passage.text
    if pronoun := SUBJECT_PRONOUN.match(passage.text):
        return passage.text[: pronoun.start("pronoun")] + title + passage.text[pronoun.end() :]
    return f"{title}. {passage.text}"
