"""A Word file as a document."""

import re
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import mammoth
from mammoth import documents

from hopsmith.corpus.blocks import Document, ended, is_title_like, tidied
from hopsmith.corpus.grids import Row, holds_records, joined, row_sentences
from hopsmith.corpus.typography import Paragraph, Style, body_style, find_title, structured

_HEADING = re.compile(r"heading ?([1-9])", re.IGNORECASE)
_CONTENTS = re.compile(r"toc ?\w*|table of (?:figures|authorities)|index \d", re.IGNORECASE)
# Word's outline level for body text.
_NO_LEVEL = 9
# Styles are based on each other a few deep, or in a circle.
_ANCESTORS = 10


@dataclass(frozen=True)
class _Format:
    """What a named style gives its paragraphs, which mammoth does not report."""

    size: float = 10
    bold: bool = False
    level: int = 0


def read_docx(path: Path) -> Document:
    with zipfile.ZipFile(path) as archive:
        formats = _formats(_part(archive, "word/styles.xml"))
        declared = tidied(_part(archive, "docProps/core.xml").findtext("{*}title") or "")
        labels = _labels(_part(archive, "word/document.xml"))
    elements = _elements(path)
    found = [item for item in _paragraphs(elements, formats) if item.text]
    body = body_style((item.text, item.style) for item in found)
    named = {_text(item) for item in elements if _style_name(item).lower() == "title"}
    # With no pages to go by, the title is sought above the first sentence or section.
    count = len(list(takewhile(lambda item: not item.level and not item.text.endswith("."), found[:40])))
    title = [item for item in found if item.text in named][:1] or find_title(
        found[: count + 1 + (count == 0)], body, declared=declared
    )
    found = [item for item in found if item.level or not item.style or item.text not in labels]
    return structured(found, title, body, declared=declared)


def _elements(path: Path) -> list[Any]:
    """The paragraphs and tables of the text, then those of its notes."""
    elements = []

    def take(document: Any) -> Any:
        elements.extend(document.children)
        for reference in mammoth.transforms.get_descendants_of_type(document, documents.NoteReference):
            elements.extend(document.notes.resolve(reference).body)
        return document.copy(children=[])

    with path.open("rb") as file:
        mammoth.convert_to_html(file, transform_document=take, include_embedded_style_map=False)
    return elements


def _labels(document: ElementTree.Element) -> set[str]:
    """The short lines of text boxes, which label diagrams. mammoth gives them as ordinary paragraphs."""
    boxed = document.iterfind(".//{*}txbxContent/{*}p")
    texts = (tidied("".join(text.text or "" for text in item.iterfind(".//{*}t"))) for item in boxed)
    return set(filter(is_title_like, texts))


def _part(archive: zipfile.ZipFile, name: str) -> ElementTree.Element:
    return ElementTree.fromstring(archive.read(name) if name in archive.namelist() else "<absent/>")


def _formats(styles: ElementTree.Element) -> dict[str | None, _Format]:
    """By style id. None is the style of a paragraph that names none."""

    def attribute(element: ElementTree.Element, name: str, default: str = "") -> str:
        return next((value for key, value in element.items() if key.endswith(f"}}{name}")), default)

    def inherited(style: ElementTree.Element | None, setting: str) -> str:
        for _ in range(_ANCESTORS):
            if style is None:
                break
            if (element := style.find(setting)) is not None:
                return attribute(element, "val", "1")
            parent = style.find("{*}basedOn")
            style = None if parent is None else by_id.get(attribute(parent, "val"))
        element = styles.find(f"{{*}}docDefaults/*/{setting}")
        return "" if element is None else attribute(element, "val", "1")

    by_id: dict[str | None, ElementTree.Element] = {}
    for style in styles.iterfind("{*}style"):
        by_id[attribute(style, "styleId")] = style
        if attribute(style, "type") == "paragraph" and attribute(style, "default") in ("1", "true"):
            by_id[None] = style
    return {
        key: _Format(
            size=float(size) / 2 if (size := inherited(style, "{*}rPr/{*}sz")).isdecimal() else _Format.size,
            bold=inherited(style, "{*}rPr/{*}b") in ("1", "true", "on"),
            level=(int(inherited(style, "{*}pPr/{*}outlineLvl") or _NO_LEVEL) + 1) % (_NO_LEVEL + 1),
        )
        for key, style in by_id.items()
    }


def _paragraphs(elements: Sequence[Any], formats: dict[str | None, _Format]) -> Iterator[Paragraph]:
    for element in elements:
        if isinstance(element, documents.Table):
            yield from _table(element, formats)
        elif isinstance(element, documents.Paragraph) and not _CONTENTS.fullmatch(_style_name(element)):
            given = formats.get(element.style_id) or formats.get(None, _Format())
            runs = [
                run
                for run in mammoth.transforms.get_descendants_of_type(element, documents.Run)
                if _text(run)
            ]
            style = min(
                (Style(run.font_size or given.size, run.is_bold or given.bold) for run in runs), default=None
            )
            heading = _HEADING.fullmatch(_style_name(element))
            level, text = int(heading[1]) if heading else given.level, _text(element)
            if element.numbering and not level and not (style and style.bold):
                yield Paragraph(ended(text))
            else:
                yield Paragraph(text, style, level)


def _table(table: Any, formats: dict[str | None, _Format]) -> Iterator[Paragraph]:
    marked = [row for row in table.children if isinstance(row, documents.TableRow)]
    grid = [
        [
            list(_paragraphs(cell.children, formats))
            for cell in row.children
            if isinstance(cell, documents.TableCell)
        ]
        for row in marked
    ]
    rows = [
        Row(
            [joined([item.text for item in cell]) for cell in cells],
            row.is_header
            or all(item.style and item.style.bold for cell in cells for item in cell if item.text),
        )
        for row, cells in zip(marked, grid, strict=True)
    ]
    if holds_records(rows):
        yield from map(Paragraph, row_sentences(rows))
    else:
        yield from (item for cells in grid for cell in cells for item in cell)


def _style_name(element: Any) -> str:
    return getattr(element, "style_name", None) or getattr(element, "style_id", None) or ""


def _text(element: Any) -> str:
    return tidied("".join(_pieces(element)))


def _pieces(element: Any) -> Iterator[str]:
    if isinstance(element, documents.Text):
        yield element.value
    elif isinstance(element, documents.Tab | documents.Break):
        yield " "
    for child in getattr(element, "children", ()):
        yield from _pieces(child)
