"""No other passage of the collection may give a step's question another answer."""

from dataclasses import replace

from hopsmith.checks.answering import is_same_answer, standing_alone
from hopsmith.checks.premises import passage_stems, relevant
from hopsmith.checks.trial import Trial
from hopsmith.corpus.search import Index
from hopsmith.records import Claim
from hopsmith.text.phrases import inner_names
from hopsmith.text.words import stems

OTHER_ANSWER = "another passage gives another answer"
# Another answer counts when its passage's support for it reaches this.
RIVAL = 0.5
_SEARCHED = 8
_LOOK_ALIKES = 3
# A look-alike has the question's names, and at least this share of all its words.
_LIKENESS = 0.6


def find_fault(trial: Trial, step: int) -> str | None:
    claim = replace(trial.claim(step), passages=(trial.passages[step],))
    rival = trial.scores[step]["rival"] = rival_support(
        claim, trial.collection, aliases=trial.chain[step].names
    )
    if rival < RIVAL:
        return None
    return "a description fits another thing too" if step else OTHER_ANSWER


def rival_support(claim: Claim, collection: Index, *, aliases: tuple[str, ...] = ()) -> float:
    """The most support that one look-alike passage gives to another answer."""
    from hopsmith.models.reader import read  # slow to import
    from hopsmith.models.verifier import verify

    question, asked = claim.question, stems(claim.question)
    named = stems(" ".join(inner_names(question)))
    look_alikes = [
        passage
        for passage in collection.nearest(question, _SEARCHED)
        if passage not in claim.passages
        and named <= (known := passage_stems([passage]))
        and len(asked & known) >= _LIKENESS * len(asked)
    ]
    rivals = []
    for passage in look_alikes[:_LOOK_ALIKES]:
        found = read(question, standing_alone(relevant(Claim(question, "", (passage,))).passages[0]))
        if found and not any(is_same_answer(found, name) for name in (claim.answer, *aliases)):
            rivals.append(relevant(Claim(question, found, (passage,))))
    return max((chances.supported for chances in verify(rivals)), default=0.0)
