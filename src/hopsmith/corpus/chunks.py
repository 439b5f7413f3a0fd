"""A user's own chunks, from files or objects, as passages that are never cut again."""

import ast
import json
import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

from pydantic import BaseModel, ConfigDict

from hopsmith.corpus.limits import check_depth
from hopsmith.errors import InputError
from hopsmith.records import Passage
from hopsmith.rows import Row, located, lower_keys, read_rows

ENDINGS = (".jsonl", ".ndjson", ".json", ".jsonl.gz", ".ndjson.gz", ".json.gz", ".csv", ".tsv", ".parquet")

# Each field's names, the first of which wins: ours, then LangChain's, LlamaIndex's and BEIR's.
_NAMES = {
    "text": ("text", "page_content", "content"),
    "id": ("id", "id_", "node_id", "chunk_id", "_id"),
    "title": ("title",),
    "source": ("source",),
    "metadata": ("metadata", "extra_info"),
}
_FIELDS = [name for names in _NAMES.values() for name in names]
# Where loaders note these in the metadata. `page` is no use: some count it from 0.
_NOTED = {
    "title": ("title", "document_title"),
    "source": ("source", "file_path", "file_name"),
    "page": ("page_label", "page_number"),
}
# What LlamaIndex saves beside a node's content.
_BOOKKEEPING = {
    *("class_name", "embedding", "relationships", "hash", "mimetype", "start_char_idx", "end_char_idx"),
    *("excluded_embed_metadata_keys", "excluded_llm_metadata_keys", "metadata_template", "text_template"),
    *("metadata_separator", "metadata_seperator"),
    *("text_resource", "image_resource", "audio_resource", "video_resource"),
}


class LangChainDocument(Protocol):
    @property
    def page_content(self) -> str: ...


class LlamaIndexNode(Protocol):
    @property
    def text(self) -> str: ...


Chunk = Mapping[str, Any] | LangChainDocument | LlamaIndexNode


class _Fields(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str | int = ""
    title: str = ""
    source: str = ""
    text: str = ""
    metadata: dict[Any, Any] = {}


def read_chunks(path: Path, source: str) -> Iterator[Passage]:
    """One passage for each row that has text."""
    for place, row in read_rows(path, fields=_FIELDS, header=_NAMES["text"]):
        position, number = place.split()[-2:]
        for chunk in _unwrapped(row):
            passage = _passage(chunk, place)
            if passage.text.strip():
                yield replace(
                    passage, source=passage.source or source, line=int(number) if position == "line" else None
                )


def is_chunk(item: object) -> bool:
    return isinstance(item, Mapping) or any(hasattr(item, name) for name in _NAMES["text"])


def as_passage(chunk: object, place: str) -> Passage:
    if isinstance(chunk, Mapping):
        return _passage(lower_keys({str(key): value for key, value in chunk.items()}, _FIELDS), place)
    if not is_chunk(chunk):
        raise InputError(f"{place}: expected a path or a chunk with text, found {type(chunk).__name__}.")
    names = (next((name for name in names if hasattr(chunk, name)), None) for names in _NAMES.values())
    return _passage({name: getattr(chunk, name) for name in names if name}, place)


def _unwrapped(row: Row) -> list[Row]:
    """The chunks in a row of LangChain's `dumps`, or in LlamaIndex's whole `docstore.json`."""
    match row:
        case {"lc": _, "kwargs": dict(chunk)}:
            return [chunk]
        case {"docstore/data": dict(nodes)}:
            chunks = (node.get("__data__") for node in nodes.values() if isinstance(node, dict))
            return [chunk for chunk in map(_parsed, chunks) if isinstance(chunk, dict)]
    return [row]


def _passage(row: Row, place: str) -> Passage:
    """Fields that a passage has no place for join its metadata."""
    match row:
        case {"text_resource": {"text": text}}:
            row = {"text": text} | row
    if not any(name in row for name in _NAMES["text"]):
        raise InputError(
            f"{place}: has no field named {' or '.join(_NAMES['text'])}. "
            f"Rename the one that holds the text; it has {', '.join(list(row)[:12]) or 'none'}."
        )
    taken = {
        field: name for field, names in _NAMES.items() for name in reversed(names) if _is_given(row.get(name))
    }
    values = {field: row[name] for field, name in taken.items()}
    with located(place):
        fields = _Fields.model_validate(values | {"metadata": _parsed(values.get("metadata", {}))})
    spent = {*taken.values(), *(name for name in _FIELDS if not _is_given(row.get(name))), "embedding"}
    spent |= _BOOKKEEPING if "id_" in row else {"type"} if row.get("type") == "Document" else set()
    metadata = {name: value for name, value in row.items() if name not in spent} | fields.metadata
    check_depth(metadata, place)
    noted = {
        field: next((str(metadata[name]) for name in names if _is_given(metadata.get(name))), "")
        for field, names in _NOTED.items()
    }
    return Passage(
        id=fields.id,
        source=fields.source or noted["source"],
        title=fields.title or noted["title"],
        text=fields.text,
        page=int(noted["page"]) if noted["page"].isdecimal() and len(noted["page"]) < 7 else None,
        metadata=metadata,
    )


def _is_given(value: object) -> bool:
    """False for an empty cell, which a table gives as null, as "" or as NaN."""
    if isinstance(value, float):
        return not math.isnan(value)
    return bool(value) if isinstance(value, str) else value is not None


def _parsed(value: Any) -> Any:
    """An object that a table's cell holds as JSON, as Python prints it, or as Parquet's list of pairs."""
    for parse in (json.loads, ast.literal_eval) if isinstance(value, str) else (dict,):
        with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            return parse(value)
    return value
