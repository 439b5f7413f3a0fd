"""The checks that need no ladder, for a question from any tool."""

import re

from hopsmith.chains.arrangement import MOST_HOPS, holds
from hopsmith.checks import ambiguity, shortcuts
from hopsmith.checks.faithfulness import UNSTATED
from hopsmith.checks.leaks import NAMES_ANSWER
from hopsmith.checks.premises import relevant
from hopsmith.checks.wording import DANGLES
from hopsmith.corpus.search import Index
from hopsmith.records import Claim, Finding
from hopsmith.text.words import key, mentions

ANSWER_WORDS = 15
QUESTION_WORDS = 80
_READ_WORDS = 400
# A claim passes with this much support, and fails under the second. Between the two it is unknown.
SUPPORTED = 0.85
UNSUPPORTED = 0.3

_POINTS_AT_TEXT = re.compile(
    r"\b(?:this|these|the (?:above|given|provided|following)|(?:according to|mentioned in) the) "
    r"(?:context|document|passage|paragraph|text|article|excerpt|section)s?\b",
    re.IGNORECASE,
)


def audit(claim: Claim, collection: Index) -> Finding:
    """Whether the question is sound and needs all its passages. `collection` has the look-alikes."""
    faults = ["has only one passage"] if len(claim.passages) == 1 else []
    faults += [DANGLES] if _POINTS_AT_TEXT.search(claim.question) else []
    if obstacle := _obstacle(claim):
        return Finding("fail", tuple(faults)) if faults else Finding("unknown", (obstacle,))
    if mentions(claim.question, claim.answer):
        faults.append(NAMES_ANSWER)
    return Finding("fail", tuple(faults)) if faults else _verified(claim, collection)


def _obstacle(claim: Claim) -> str | None:
    """Why the models cannot judge the claim."""
    parts = {"question": claim.question, "answer": claim.answer, "passages": claim.passages}
    if missing := [name for name, value in parts.items() if not value]:
        return f"the row has no {' or '.join(missing)}"
    if len(claim.answer.split()) > ANSWER_WORDS:
        return f"the answer is free text of over {ANSWER_WORDS} words"
    if len(claim.question.split()) > QUESTION_WORDS:
        return f"the question has over {QUESTION_WORDS} words"
    if len(claim.passages) > MOST_HOPS:
        return f"the row has over {MOST_HOPS} passages"
    if sum(len(passage.text.split()) for passage in relevant(claim).passages) > _READ_WORDS:
        return "the sentences that bear on it are too long to read together"
    if key(claim.answer) in ("yes", "no", "true", "false") or re.match(r"(?i)(?:yes|no)[,.]", claim.answer):
        return "the answer is yes or no"
    if mentions(claim.question, "or") and mentions(claim.question, key(claim.answer).rpartition(" ")[2]):
        return "the question compares things that it names"
    return None


def _verified(claim: Claim, collection: Index) -> Finding:
    from hopsmith.models.verifier import verify  # slow to import

    passages, shortcut = shortcuts.best_shortcut(claim, collection)
    scores = {"shortcut": shortcut}
    if shortcut >= shortcuts.ENOUGH:
        return Finding("fail", (shortcuts.reason(passages),), scores, passages)
    [chances] = verify([relevant(claim)])
    scores["support"] = chances.supported
    if chances.supported < SUPPORTED:
        if chances.supported >= UNSUPPORTED:
            return Finding("unknown", ("its passages support it only weakly",), scores)
        if not any(holds(passage, claim.answer) for passage in claim.passages):
            return Finding("fail", ("its passages do not give its answer",), scores)
        is_wrong = chances.wrong_answer > chances.unstated
        return Finding("fail", ("its passages give another answer" if is_wrong else UNSTATED,), scores)
    scores["rival"] = ambiguity.rival_support(claim, collection)
    if scores["rival"] >= ambiguity.RIVAL:
        return Finding("fail", (ambiguity.OTHER_ANSWER,), scores)
    return Finding("pass", (), scores)
