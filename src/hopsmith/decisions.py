"""A reviewer's decisions, kept beside the set so that the set itself never changes."""

import json
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel

from hopsmith.output import append_line, complete_lines
from hopsmith.rows import located


class Mark(BaseModel):
    """What a person says of a question: one line of a file. A later line for it takes this one's place."""

    format: Literal[1] = 1
    id: str

    def content(self) -> dict[str, Any]:
        return self.model_dump(exclude=set(Mark.model_fields))


class Decision(Mark):
    state: Literal["open", "accepted", "rejected"]
    # The reviewer's wording, where it differs from the set's.
    question: str | None = None
    answer: str | None = None


Kind = TypeVar("Kind", bound=Mark)


def decisions_path(questions: Path) -> Path:
    return questions.with_name(f"{questions.name}.review")


def read_decisions(questions: Path) -> dict[str, Decision]:
    return read_marks(decisions_path(questions), Decision)


def read_marks(path: Path, kind: type[Kind]) -> dict[str, Kind]:
    """The latest mark for each question."""
    marks = {}
    for number, line in enumerate(complete_lines(path), 1):
        with located(f"{path}, line {number}"):
            mark = kind.model_validate_json(line)
        marks[mark.id] = mark
    return marks


def save_mark(path: Path, mark: Mark) -> None:
    # pydantic refuses to write text that it could not read back; json escapes all but ASCII, as in a set.
    append_line(path, json.dumps(json.loads(mark.model_dump_json(exclude_none=True))) + "\n")
