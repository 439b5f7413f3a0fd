"""An entailment model, tuned to say whether passages bear out a question and its answer."""

from collections.abc import Sequence
from typing import NamedTuple

from hopsmith.models.classifier import Design, Texts, classify
from hopsmith.records import Claim

VERIFIER = Design(
    "verifier",
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    tokens=512,
    rank=8,
    modules=("value_proj", "dense"),
    layers=range(3, 12),
)


class Chances(NamedTuple):
    """These take the places of the base model's entailment, neutral and contradiction."""

    supported: float = 0
    # The question assumes something that the passages do not state.
    unstated: float = 0
    wrong_answer: float = 0


def verify(claims: Sequence[Claim]) -> list[Chances]:
    return [Chances(*row) for row in classify(VERIFIER, list(map(claim_texts, claims)))]


def verify_step(claim: Claim, bridges: Sequence[str]) -> Chances:
    """A stricter test, for one hop.

    A garbled question counts as unstated. Its answer counts as wrong if another would do, or if the rest of
    the question would lead there without the bridges.
    """
    return Chances(*classify(VERIFIER, [step_texts(claim, bridges)])[0])


def claim_texts(claim: Claim) -> Texts:
    return _premise(claim), f"{claim.question} Answer: {claim.answer}"


def step_texts(claim: Claim, bridges: Sequence[str]) -> Texts:
    question = claim.question
    for bridge in bridges:
        question = f"{{{bridge}}}".join(question.rsplit(bridge, 1))
    return _premise(claim), f"{question} The only clear answer: {claim.answer}"


def _premise(claim: Claim) -> str:
    return " | ".join(
        f"{passage.place}: {passage.text}" if passage.place else passage.text for passage in claim.passages
    )
