"""A row of any tool's question set, as a claim to check."""

import re
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from hopsmith.datasets.layouts import LAYOUTS
from hopsmith.records import Claim, Passage
from hopsmith.rows import Row, lower_keys
from hopsmith.tables import cell_list

# Ours first, then the names that Ragas and DeepEval use. Where a row has several, the first counts.
QUESTION_FIELDS = ("question", "user_input", "input")
_ANSWER_FIELDS = ("reference", "expected_output", "ground_truth", "answer")
_PASSAGE_FIELDS = (
    *("steps", "documents", "reference_contexts", "context", "contexts"),
    *("retrieved_contexts", "retrieval_context"),
)
# What Ragas and DeepEval put before a passage.
_MARK = re.compile(r"^(?:<\d+-hop>\s*|deepeval_source=.*?,deepeval_context=)")


class _Context(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    title: str | None = None
    headings: tuple[str, ...] = ()
    text: str

    @model_validator(mode="before")
    @classmethod
    def _unwrapped(cls, value: Any) -> Any:
        if isinstance(value, dict):
            return lower_keys(value.get("passage", value))
        return {"text": _MARK.sub("", value)} if isinstance(value, str) else value


class _Row(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    question: str = Field("", validation_alias=AliasChoices(*QUESTION_FIELDS))
    answer: str = Field("", validation_alias=AliasChoices(*_ANSWER_FIELDS))
    contexts: Annotated[list[_Context], BeforeValidator(cell_list)] = Field(
        [], validation_alias=AliasChoices(*_PASSAGE_FIELDS)
    )


def read_claim(row: Row) -> tuple[Claim, tuple[Passage, ...]]:
    """The row's claim, and its distractors. What the row leaves empty is empty in the claim."""
    row = lower_keys(row)
    if set(QUESTION_FIELDS).isdisjoint(row):
        raise ValueError(
            f"a row needs its question in {' or '.join(QUESTION_FIELDS)}; "
            f"this one has {', '.join(row) or 'nothing'}"
        )
    if layout := next((LAYOUTS[key] for key in ("supporting_facts", "paragraphs") if key in row), None):
        for example in layout.model_validate(row).examples(0):
            return Claim(example.question, example.answer, example.passages), example.distractors
    found = _Row.model_validate({key: value for key, value in row.items() if value not in (None, "", [])})
    passages = (
        Passage(title=item.title or "", headings=item.headings, text=item.text.strip())
        for item in found.contexts
        if item.text.strip()
    )
    return Claim(found.question, found.answer, tuple(dict.fromkeys(passages))), ()
