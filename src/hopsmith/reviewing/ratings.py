"""Blind ratings, kept beside the set in a file for each rater."""

import re
from pathlib import Path
from typing import Literal

from pydantic import Field

from hopsmith.decisions import Mark, read_marks
from hopsmith.errors import InputError

_NAME = r"[\w-]{1,40}"


class Rating(Mark):
    """The three ratings of the E2EQR paper. One that is not given yet is None."""

    fluency: Literal[1, 2, 3, 4, 5] | None = None
    hops_needed: int | None = Field(default=None, ge=1)
    answer_matches: bool | None = None


def ratings_path(questions: Path, rater: str) -> Path:
    if not re.fullmatch(_NAME, rater):
        raise InputError(f"--rater takes a name of 1 to 40 letters, digits, - and _; not {rater!r}.")
    # Some file systems ignore case, so all must.
    return questions.with_name(f"{questions.name}.{rater.lower()}.ratings")


def read_all_ratings(questions: Path) -> dict[str, dict[str, Rating]]:
    """By rater, and then by question."""
    pattern = re.compile(rf"{re.escape(questions.name)}\.({_NAME})\.ratings")
    paths = sorted(questions.parent.glob("*.ratings"))
    return {found[1]: read_marks(path, Rating) for path in paths if (found := pattern.fullmatch(path.name))}
