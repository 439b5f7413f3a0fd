"""The values that several formats share, and JSON that any parser reads."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from hopsmith.records import Passage, Question
from hopsmith.rows import Row


def answers(question: Question) -> list[str]:
    return list(dict.fromkeys([question.answer, *filter(str.strip, question.aliases)]))


def metadata(passage: Passage) -> Any:
    """The user's metadata as a set's file holds it, but with null for NaN, which is not JSON."""
    return json.loads(json.dumps(dict(passage.metadata), default=str), parse_constant=lambda _: None)


def metadata_text(passage: Passage) -> str:
    return json.dumps(metadata(passage), ensure_ascii=False)


def step_details(question: Question) -> list[Row]:
    """All of each step but its passage's text."""
    return [
        {
            "question": step.question,
            "sub_question": step.sub_question,
            "sub_answer": step.sub_answer,
            "evidence": step.evidence,
            **{name: getattr(step.passage, name) for name in ("id", "source", "title", "page", "line")},
            "headings": step.passage.headings,
            "metadata": metadata(step.passage),
        }
        for step in question.steps
    ]


def origins(passages: Iterable[Passage]) -> list[Row]:
    """Every value is a string, since Arrow fixes a column's type from the first rows."""
    return [{"id": str(item.id), "source": item.source, "metadata": metadata_text(item)} for item in passages]


def distinct(names: Iterable[str]) -> list[str]:
    """The names, with " (2)" and so on after each repeat."""
    result = list(names)
    taken, counts = set(result), Counter[str]()
    for at, name in enumerate(result):
        counts[name] += 1
        if counts[name] > 1:
            while f"{name} ({counts[name]})" in taken:
                counts[name] += 1
            result[at] = f"{name} ({counts[name]})"
    return result


def json_lines(rows: Iterable[Row]) -> Iterator[str]:
    # ASCII only: Ragas opens files in the locale's encoding.
    return (json.dumps(row) + "\n" for row in rows)


def json_array(rows: Iterable[Row]) -> Iterator[str]:
    yield "["
    for at, row in enumerate(rows):
        yield ("," if at else "") + "\n" + json.dumps(row)
    yield "\n]\n"
