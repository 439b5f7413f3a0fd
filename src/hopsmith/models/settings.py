"""Each method's switches, which a recipe sets and a manifest keeps."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeFloat

Method = Literal["e2eqr", "nene", "one-pass"]
InputKind = Literal["anchor", "positive", "easy_negative", "hard_negative"]


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Accumulation(Table):
    """Which of E2EQR's two attentions reach back to earlier steps."""

    self_attention: bool = True
    cross_attention: bool = True


class NeneSettings(Table):
    ranker_inputs: tuple[InputKind, ...] = Field(
        default=("anchor", "positive", "easy_negative", "hard_negative"), min_length=1
    )
    # Whether the ranker corrects each unit's prior, or judges by the text alone as the paper's does.
    prior: bool = True
    # Whether the generator reads non-essential text beside the selection.
    non_essential: bool = True
    ranker_weight: NonNegativeFloat = 1.0
    order_weight: NonNegativeFloat = 0.1
    margin: NonNegativeFloat = 1.0
