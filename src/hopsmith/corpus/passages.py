"""Cutting a document into passages, and taking a user's own chunks as they are."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from hopsmith.corpus.blocks import Block, Document, wording
from hopsmith.records import Passage, digest
from hopsmith.rows import located, read_rows
from hopsmith.text.sentences import sentence_spans

# A passage takes in its section's next paragraph until it has enough words, but never past the most.
ENOUGH_WORDS = 40
MOST_WORDS = 160
_TITLE_BREAK = re.compile(r"[:.] | [-–·|] |—")


def cut_passages(document: Document, source: str) -> Iterator[Passage]:
    headings: list[Block] = []
    group: list[Block] = []
    size = 0

    def passage() -> Passage:
        path = tuple(heading.text for heading in headings if not _repeats(heading.text, document.title))
        text = "\n\n".join(block.text for block in group)
        first = group[0]
        return identified(
            Passage(
                source=source,
                title=document.title,
                text=text,
                headings=path,
                page=first.page,
                line=first.line,
            )
        )

    for block in (piece for whole in document.blocks for piece in _pieces(whole)):
        length = len(block.text.split())
        if group and (block.level or size >= ENOUGH_WORDS or size + length > MOST_WORDS):
            yield passage()
            group, size = [], 0
        if block.level:
            headings = [*(heading for heading in headings if heading.level < block.level), block]
        else:
            group.append(block)
            size += length
    if group:
        yield passage()


class _Chunk(BaseModel):
    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True)

    id: str | int | None = None
    title: str | None = None
    source: str | None = None
    text: str
    metadata: dict[str, object] | None = None


def read_chunks(path: Path, source: str) -> Iterator[Passage]:
    """One passage a row. Fields that a passage has no place for join its metadata."""
    for place, row in read_rows(path, fields=_Chunk.model_fields):
        with located(place):
            chunk = _Chunk.model_validate(row)
        position, number = place.split()[-2:]
        if chunk.text.strip():
            yield identified(
                Passage(
                    id="" if chunk.id is None else chunk.id,
                    source=chunk.source or source,
                    title=chunk.title or "",
                    text=chunk.text,
                    line=int(number) if position == "line" else None,
                    metadata=(chunk.model_extra or {}) | (chunk.metadata or {}),
                )
            )


def identified(passage: Passage) -> Passage:
    """The passage, with an id made from its content if it has none."""
    return passage if passage.id != "" else replace(passage, id=digest(passage.content))


def _repeats(heading: str, title: str) -> bool:
    """Whether a heading is the title, or one of its parts, as "XV" is of "XV: The Depots"."""
    return wording(heading) in map(wording, [title, *_TITLE_BREAK.split(title)])


def _pieces(block: Block) -> Iterator[Block]:
    """A paragraph, cut between sentences if it is too long for one passage."""
    if block.level or len(block.text.split()) <= MOST_WORDS:
        yield block
        return
    start, size = 0, 0
    for begin, end in sentence_spans(block.text):
        length = len(block.text[begin:end].split())
        if size and size + length > MOST_WORDS:
            yield replace(block, text=block.text[start:begin].rstrip())
            start, size = begin, 0
        size += length
    yield replace(block, text=block.text[start:])
