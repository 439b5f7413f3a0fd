"""A question must need every passage."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import regex

from hopsmith.chains.arrangement import holds
from hopsmith.checks.premises import passage_stems, relevant
from hopsmith.checks.trial import Trial
from hopsmith.corpus.search import Index
from hopsmith.records import Claim, Passage
from hopsmith.text.words import stems

ONE_PASSAGE = "one passage answers it"
SPARE_PASSAGE = "a passage is not needed"
# Fewer passages are enough when their support for the question reaches this.
ENOUGH = 0.5
# Passages that lack more than this share of the question's words are not put to the verifier.
_MOST_LACKING = 0.5
_LOOK_ALIKES = 5
_ASIDE = regex.compile(
    r"(?<= \p{Lu}\w*[\"”]?)"
    r"(?:, (?:an?|the|who|whom|whose|which|where|known) [^,?]*(?:,|(?=\?|$))| \([^()]*\))"
)


def find_fault(trial: Trial, step: int) -> str | None:
    if not 0 < step == len(trial.ladder) - 1:
        return None
    claim = Claim(trial.ladder[-1], trial.answer, trial.passages)
    passages, trial.scores[-1]["shortcut"] = best_shortcut(claim, trial.collection)
    return reason(passages) if trial.scores[-1]["shortcut"] >= ENOUGH else None


def reason(enough: Sequence[Passage]) -> str:
    return ONE_PASSAGE if len(enough) == 1 else SPARE_PASSAGE


def best_shortcut(claim: Claim, collection: Index) -> tuple[tuple[Passage, ...], float]:
    """The fewer passages that come nearest to bearing out the claim, and their support for it.

    These are one passage alone, from the claim or the collection, or else all the claim's but one.
    """
    others = collection.nearest(f"{claim.question} {claim.answer}", _LOOK_ALIKES)
    alone = [(passage,) for passage in dict.fromkeys([*claim.passages, *others])]
    forms = dict.fromkeys([claim, replace(claim, question=_without_asides(claim.question))])
    best = max((_best_supported(form, alone) for form in forms), key=lambda found: found[1])
    if best[1] >= ENOUGH or len(claim.passages) < 3:
        return best
    all_but_one = (claim.passages[:at] + claim.passages[at + 1 :] for at in range(len(claim.passages)))
    return max(best, _best_supported(claim, all_but_one), key=lambda found: found[1])


def _without_asides(question: str) -> str:
    """A question that names a thing has no need to describe it, as "Ilse Varn, who built Petrel," does."""
    return _ASIDE.sub("", question)


def _best_supported(claim: Claim, groups: Iterable[tuple[Passage, ...]]) -> tuple[tuple[Passage, ...], float]:
    from hopsmith.models.verifier import verify  # slow to import

    likely = [group for group in groups if _may_answer(claim, group)]
    found = verify([relevant(replace(claim, passages=group)) for group in likely])
    supports = [chances.supported for chances in found]
    return max(zip(likely, supports, strict=True), key=lambda pair: pair[1], default=((), 0.0))


def _may_answer(claim: Claim, passages: Sequence[Passage]) -> bool:
    asked = stems(claim.question)
    known = passage_stems(passages)
    has_answer = any(holds(passage, claim.answer) for passage in passages) or stems(claim.answer) <= known
    return has_answer and len(asked - known) <= max(_MOST_LACKING * len(asked), 2)
