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


def verify(claims: Sequence[Claim], *, strictly: bool = False) -> list[Chances]:
    """Strictly, a garbled question counts as unstated, and one that may have other answers as wrong."""
    return [
        Chances(*row)
        for row in classify(VERIFIER, [claim_texts(claim, strictly=strictly) for claim in claims])
    ]


def claim_texts(claim: Claim, *, strictly: bool = False) -> Texts:
    premise = " | ".join(
        f"{passage.place}: {passage.text}" if passage.place else passage.text for passage in claim.passages
    )
    return premise, f"{claim.question} {'The only clear answer' if strictly else 'Answer'}: {claim.answer}"
