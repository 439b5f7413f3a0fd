"""A PDF file as a document."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pypdfium2

from hopsmith.corpus.blocks import Document, is_ended, tidied, wording
from hopsmith.corpus.pdf.furniture import running_lines, without_contents
from hopsmith.corpus.pdf.layout import paragraphs
from hopsmith.corpus.pdf.lines import HYPHEN, read_lines
from hopsmith.corpus.typography import SECTION_NUMBER, Paragraph, body_style, find_title, structured

_SPLIT_WORD = re.compile(rf"\b(\w*){HYPHEN}(\w*)|{HYPHEN}")
_COVER_WORDS = 80


def read_pdf(path: Path) -> Document:
    with closing(pypdfium2.PdfDocument(path)) as pdf:
        declared = tidied(pdf.get_metadata_value("Title"))
        outline = dict(_outline(pdf))
        pages = []
        for number, page in enumerate(pdf, 1):
            with closing(page):
                pages.append(read_lines(page, number))
    body = body_style((line.text, line.style) for page in pages for line in page)
    running = running_lines(pages, body)
    kept = without_contents([[line for line in page if line not in running] for page in pages])
    found = [
        replace(item, level=outline.get((item.page, _unnumbered(item.text)), 0))
        for item in _rejoined(
            [item for item in paragraphs([line for page in kept for line in page], body) if item.text]
        )
    ]
    opening = [item for item in found if item.page == found[0].page]
    header = " ".join(line.text for page in pages[:5] for line in page if line in running)
    title = find_title(opening, body, declared=declared, running=header)
    if title and len(found) > len(opening) and _is_cover(opening):
        found = found[len(opening) :]
    return structured(found, title, body, declared=declared)


def _outline(pdf: pypdfium2.PdfDocument) -> Iterator[tuple[tuple[int | None, str], int]]:
    """The level of each bookmark, by its page and its words."""
    for bookmark in pdf.get_toc():
        target = bookmark.get_dest()
        if target and (index := target.get_index()) is not None:
            yield (index + 1, _unnumbered(tidied(bookmark.get_title()))), bookmark.level + 1


def _unnumbered(text: str) -> str:
    number = SECTION_NUMBER.match(text)
    return wording(text[number.end() :] if number else text)


def _is_cover(page: Sequence[Paragraph]) -> bool:
    """Few words, and no sentence."""
    texts = [item.text for item in page if item.style]
    words = sum(len(item.text.split()) for item in page)
    return (
        len(texts) == len(page)
        and words < _COVER_WORDS
        and not any(len(text.split()) > 3 and is_ended(text) for text in texts)
    )


def _rejoined(found: Sequence[Paragraph]) -> list[Paragraph]:
    """Join words that a line's end split. The rest of the document shows whether the hyphen is theirs."""
    text = _SPLIT_WORD.sub(" ", " ".join(item.text for item in found)).lower()
    known = {*re.findall(r"\w+", text), *re.findall(r"\b(?=(\w+-\w+))", text)}

    def spelt(split: re.Match[str]) -> str:
        head, tail = split[1] or "", split[2] or ""
        whole, hyphenated = head + tail, f"{head}-{tail}"
        if whole.lower() in known and head and tail:
            return whole
        both_words = min(len(head), len(tail)) > 2 and {head.lower(), tail.lower()} <= known
        return hyphenated if hyphenated.lower() in known or both_words or not tail[:1].islower() else whole

    return [replace(item, text=_SPLIT_WORD.sub(spelt, item.text)) for item in found]
