"""A table's rows as sentences that can be read alone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from hopsmith.corpus.blocks import ended

_DEFINES = re.compile(r"(?:definition|description|meaning|explanation|expansion)s?|stands for", re.IGNORECASE)
_LABEL_WORDS = 4
# A longer cell means that the table lays out a page, and holds no records.
_CELL_WORDS = 160


@dataclass(frozen=True)
class Row:
    cells: Sequence[str]
    # Marked as a header, or bold throughout.
    stressed: bool = False


def holds_records(rows: Sequence[Row]) -> bool:
    """False for a table that frames a box or lays out a page."""
    if len(rows) < 2 or max(len(row.cells) for row in rows) < 2:
        return False
    return rows[0].stressed or all(len(cell.split()) <= _CELL_WORDS for row in rows for cell in row.cells)


def joined(paragraphs: Sequence[str]) -> str:
    """The paragraphs of one cell. A label's lines run on; anything longer ends a sentence."""
    texts = list(filter(None, paragraphs))
    return " ".join(texts if _is_label(" ".join(texts)) else [*map(ended, texts[:-1]), *texts[-1:]])


def row_sentences(rows: Sequence[Row]) -> list[str]:
    """One text for each row, each cell under its column's name. The header's text is empty."""
    header = _header(rows)
    names = [] if header is None else [name.rstrip(":") for name in rows[header].cells]
    if len(names) == 2 and _DEFINES.fullmatch(names[1]):
        names = []
    return [
        "" if header is not None and row.cells == rows[header].cells else ended(_sentence(row.cells, names))
        for row in rows
    ]


def _sentence(cells: Sequence[str], names: Sequence[str]) -> str:
    if len(cells) == len(names):
        cells = [
            f"{name}: {cell}" if name and cell else cell for name, cell in zip(names, cells, strict=True)
        ]
    elif len(cells) == 2 and all(cells):
        return f"{cells[0].rstrip(':')}: {cells[1]}"
    return "; ".join(filter(None, cells))


def _header(rows: Sequence[Row]) -> int | None:
    """The first row of several cells, if it is stressed, or reads as labels where its table needs some."""
    at = next((at for at, row in enumerate(rows[:-1]) if len(row.cells) > 1), None)
    if at is None:
        return None
    first, rest = rows[at], rows[at + 1 :]
    if first.stressed:
        return at
    if not all(map(_is_label, first.cells)) or first.cells[0].endswith(":"):
        return None
    if len(first.cells) > 2 or _DEFINES.fullmatch(first.cells[1]):
        return at
    # Two short cells may as well be a term and its meaning, unless no other row looks like them.
    return at if len(rest) > 1 and not any(all(map(_is_label, row.cells)) for row in rest) else None


def _is_label(text: str) -> bool:
    return 0 < len(text.split()) <= _LABEL_WORDS and not re.search(r"\d|[.!?]$", text)
