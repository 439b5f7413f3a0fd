"""A question set on disk, with its reviewer's decisions and the documents that it came from."""

from dataclasses import replace
from pathlib import Path

from pydantic import TypeAdapter

from hopsmith.corpus.collection import Documents, distinct, read_collection, read_passages
from hopsmith.decisions import read_decisions
from hopsmith.errors import InputError
from hopsmith.journal import content_digest, read_origin
from hopsmith.records import FORMAT, Passage, Question
from hopsmith.rows import located, read_rows

_QUESTION = TypeAdapter(Question)


def read_set(path: Path) -> list[Question]:
    """The questions as they were written."""
    questions = []
    for place, row in read_rows(path):
        if row.get("format") != FORMAT or not row.get("steps"):
            raise InputError(f"{place}: not a question that this version of hopsmith generate writes.")
        with located(place):
            question = _QUESTION.validate_python(row)
        # Someone who edits a set by hand changes the first "question" in the line.
        questions.append(question.reworded(str(row.get("question") or question.question)))
    if not questions:
        raise InputError(f"{path}: holds no questions.")
    return questions


def read_reviewed(path: Path) -> list[Question]:
    """The questions less the rejected ones, and with the reviewer's edits."""
    questions, decisions = read_set(path), read_decisions(path)
    kept = []
    for question in questions:
        decision = decisions.get(question.id)
        if decision is None:
            kept.append(question)
        elif decision.state != "rejected":
            if decision.answer not in (None, question.answer):
                question = replace(question, answer=decision.answer or "", aliases=())
            kept.append(question.reworded(decision.question or question.question))
    return kept


def read_documents(path: Path, corpus: Documents | None, *, repeats: bool = False) -> list[Passage] | None:
    """The whole collection: `corpus`, or else the set's own documents, if they are still as they were.

    With `repeats`, a passage that stands under several ids is given under each.
    """
    read = read_passages if repeats else read_collection
    if corpus is not None:
        return read(corpus, leave_out=[path])
    origin = read_origin(path)
    if not origin or not origin.paths or not all(item.exists() for item in origin.paths):
        return None
    try:
        passages = read(origin.paths, leave_out=[path])
    except InputError:
        return None
    content = content_digest(distinct(passages) if repeats else passages)
    return passages if content == origin.settings["documents"] else None
