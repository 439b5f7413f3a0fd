"""One row of a system's results, under any of the names that tools give its fields."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import FiniteFloat, TypeAdapter

from hopsmith.corpus.chunks import as_passage, is_chunk
from hopsmith.datasets.claims import QUESTION_FIELDS
from hopsmith.records import Passage
from hopsmith.rows import Row
from hopsmith.tables import cell_list

# Each field's names. Where a row has several, the first counts.
NAMES = {
    "id": ("question_id", "query_id", "qid", "id", "_id"),
    "question": (*QUESTION_FIELDS, "query"),
    "ids": ("retrieved_ids", "retrieved_context_ids", "doc_ids", "ids"),
    "texts": ("retrieved_texts", "retrieved_contexts", "retrieval_context", "contexts", "texts"),
    "either": ("retrieved",),
    "answer": ("response", "actual_output", "prediction", "answer"),
    # A table may have a row for each thing retrieved.
    "one": ("doc_id", "passage_id", "chunk_id", "corpus_id"),
    "rank": ("rank",),
    "score": ("score",),
}
FIELDS = [name for names in NAMES.values() for name in names]
_JOINT = re.compile(r"[\s_-]")
_SPELLINGS = {_JOINT.sub("", name): name for name in FIELDS}

_NUMBER = TypeAdapter(FiniteFloat)
_SCORES = TypeAdapter(dict[Any, FiniteFloat])


@dataclass(frozen=True)
class Hit:
    """Something retrieved. A bare string in `retrieved` could be an id or a text, and is given as both."""

    id: str = ""
    passage: Passage | None = None
    is_bare: bool = False


@dataclass(frozen=True)
class Result:
    """What a system gave for one question. None is what it did not give."""

    id: str = ""
    question: str = ""
    hits: tuple[Hit, ...] | None = None
    answer: str | None = None
    # For a row that holds one hit of several: lower comes first.
    order: float | None = None


def standard_keys(row: Mapping[Any, Any]) -> Row:
    """A field's name may be written "Retrieved IDs" or "retrievedIds". Other keys stay as they are."""
    return {_SPELLINGS.get(_JOINT.sub("", str(key).lower()), str(key)): value for key, value in row.items()}


def read_result(row: Row, place: str) -> Result:
    if "steps" in row:  # a row of the set itself, whose answer is the right one
        row = {name: value for name, value in row.items() if name != "answer"}
    given = {name: value for name, value in row.items() if not _is_empty(value)}
    values = {
        field: next((given[name] for name in names if name in given), None) for field, names in NAMES.items()
    }
    # An empty response must not fall back on a column that holds the right answer.
    answer = given.get(next((name for name in NAMES["answer"] if name in row), ""))
    hits, order = _hits(values, place), None
    if hits is None and values["one"] is not None:
        hits = (Hit(_text(values["one"], "an id").strip()),)
        rank, score = (_NUMBER.validate_python(values[field] or 0) for field in ("rank", "score"))
        order = -score if values["rank"] is None else rank
    return Result(
        _text(values["id"], "a question's id").strip(),
        _text(values["question"], "a question"),
        hits,
        None if answer is None else _text(answer, "an answer"),
        order,
    )


def _hits(values: Row, place: str) -> tuple[Hit, ...] | None:
    if values["texts"] is None and values["ids"] is None:
        if values["either"] is None:
            return None
        return tuple(_hit(item, place, is_bare=True) for item in _ranked(values["either"]))
    texts = [_hit(item, place) for item in _ranked(values["texts"])]
    ids = [_hit(item, place, is_bare=True).id for item in _ranked(_id_list(values["ids"]))]
    if not ids or not texts:
        return (*texts, *map(Hit, ids))
    if len(ids) != len(texts):
        raise ValueError(
            f"has {len(ids)} ids and {len(texts)} texts. Give an id for each text, or only one list"
        )
    return tuple(Hit(name, hit.passage) for name, hit in zip(ids, texts, strict=True))


def _id_list(value: Any) -> Any:
    """Ids in a cell may also be parted by commas or semicolons, or printed as NumPy prints them."""
    if not isinstance(value, str) or re.match(r"\s*(?:\{|\[\s*[\[({\"])", value):
        return value
    if value.lstrip().startswith("["):
        return [quoted or bare for quoted, bare in re.findall(r"'([^']*)'|([^\s,\[\]]+)", value)]
    return value.split(next((mark for mark in "|;" if mark in value), ","))


def _ranked(value: Any) -> list[Any]:
    """The items of a list or a cell, or the ids of `{id: score}`, best first."""
    value = cell_list(value)
    if isinstance(value, Mapping) and not isinstance(value.get("text"), str):
        scores = _SCORES.validate_python(value)
        return sorted(scores, key=lambda name: -scores[name])
    if isinstance(value, set | frozenset):
        raise ValueError("what was retrieved must be a list, best first; a set has no order")
    if value is None:
        return []
    return list(value) if isinstance(value, Iterable) and not is_chunk(value) else [value]


def _hit(item: Any, place: str, *, is_bare: bool = False) -> Hit:
    if isinstance(item, list | tuple) and len(item) == 2 and not isinstance(item[1], str):
        item = item[0]  # with its score
    if isinstance(item, Passage):
        return Hit(str(item.id), item)
    if is_chunk(item):
        # A mapping may have only an id.
        passage = as_passage({"text": "", **item} if isinstance(item, Mapping) else item, place)
        name = passage.id if passage.id != "" else passage.metadata.get("doc_id", "")
        if name == "" and not passage.text:
            raise ValueError("a retrieved object needs a field named id or text")
        return Hit(str(name), passage if passage.text else None)
    text = _text(item, "each retrieved item")
    return Hit(text.strip() if is_bare else "", Passage(text=text), is_bare)


def _text(value: Any, what: str) -> str:
    if isinstance(value, Iterable) and not isinstance(value, str):
        raise ValueError(f"{what} must be text or a number, not {type(value).__name__}")
    # A table with an empty cell holds its whole numbers as 1871.0.
    return (
        "" if value is None else str(int(value) if isinstance(value, float) and value.is_integer() else value)
    )


def _is_empty(value: object) -> bool:
    if isinstance(value, float):
        return math.isnan(value)
    return not value.strip() if isinstance(value, str) else value is None
