"""A question set in other tools' formats."""

from typing import Literal

Format = Literal[
    "ragas", "deepeval", "beir", "promptfoo", "hotpotqa", "musique", "csv", "moodle", "anki", "html"
]
