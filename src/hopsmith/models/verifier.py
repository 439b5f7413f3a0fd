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


def claim_texts(claim: Claim) -> Texts:
    premise = " | ".join(
        f"{passage.place}: {passage.text}" if passage.place else passage.text for passage in claim.passages
    )
    return premise, f"{claim.question} Answer: {claim.answer}"
