"""A reviewer's decisions, kept beside the set so that the set itself never changes."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from hopsmith.output import complete_lines
from hopsmith.rows import located


class Decision(BaseModel):
    """One line of the file. A later line for the same question takes its place."""

    format: Literal[1] = 1
    id: str
    state: Literal["open", "accepted", "rejected"]
    # The reviewer's wording, where it differs from the set's.
    question: str | None = None
    answer: str | None = None


def decisions_path(questions: Path) -> Path:
    return questions.with_name(f"{questions.name}.review")


def read_decisions(questions: Path) -> dict[str, Decision]:
    path, decisions = decisions_path(questions), {}
    for number, line in enumerate(complete_lines(path), 1):
        with located(f"{path}, line {number}"):
            decision = Decision.model_validate_json(line)
        decisions[decision.id] = decision
    return decisions
