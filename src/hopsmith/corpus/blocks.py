"""What every format is read into: a title, and a run of headings and paragraphs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Block:
    text: str
    # 1 to 6 for a heading, 0 for a paragraph.
    level: int = 0
    line: int | None = None
    page: int | None = None


@dataclass(frozen=True)
class Document:
    title: str
    blocks: list[Block]
