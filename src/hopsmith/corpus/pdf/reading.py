"""A PDF file as a document."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pypdfium2

from hopsmith.corpus import limits
from hopsmith.corpus.blocks import Block, Document, is_ended, tidied, wording
from hopsmith.corpus.pdf.furniture import running_lines, without_contents
from hopsmith.corpus.pdf.layout import paragraphs
from hopsmith.corpus.pdf.lines import HYPHEN, read_lines
from hopsmith.corpus.typography import SECTION_NUMBER, Paragraph, body_style, find_title, structured
from hopsmith.errors import InputError
from hopsmith.progress import log

_SPLIT_WORD = re.compile(rf"\b(\w*){HYPHEN}(\w*)|{HYPHEN}")
_COVER_WORDS = 80

# A heading's page and its words.
_Place = tuple[int | None, str]


def read_pdf(path: Path) -> Document:
    with closing(_opened(path)) as pdf:
        if len(pdf) > limits.PAGES:
            raise InputError(f"{path}: has over {limits.PAGES:,} pages. Split it into smaller files.")
        declared = tidied(pdf.get_metadata_value("Title"))
        outline = dict(_outline(pdf))
        pages = []
        for number, page in enumerate(pdf, 1):
            with closing(page):
                pages.append(read_lines(page, number))
    if len(pages) > (blank := pages.count([])) > len(pages) / 2:
        log.warning(
            f"{path}: {blank} of its {len(pages)} pages hold no text. If they are scans, run OCR on it."
        )
    body = body_style((line.text, line.style) for page in pages for line in page)
    running = running_lines(pages, body)
    kept = without_contents([[line for line in page if line not in running] for page in pages])
    found = [
        _bookmarked(item, outline)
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


def _opened(path: Path) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(path)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise InputError(f"{path}: is encrypted. Save a copy of it with no password.") from error
        raise


def _outline(pdf: pypdfium2.PdfDocument) -> Iterator[tuple[_Place, Block]]:
    """Each bookmark as a heading."""
    for bookmark in pdf.get_toc():
        target = bookmark.get_dest()
        if target and (index := target.get_index()) is not None:
            text = tidied(bookmark.get_title())
            yield (index + 1, _unnumbered(text)), Block(text, bookmark.level + 1)


def _bookmarked(item: Paragraph, outline: dict[_Place, Block]) -> Paragraph:
    heading = outline.get((item.page, _unnumbered(item.text)))
    if heading is None:
        return item
    # TeX draws an underscore as a line, so only the bookmark has it.
    return replace(item, level=heading.level, text=heading.text if "_" in heading.text else item.text)


def _unnumbered(text: str) -> str:
    number = SECTION_NUMBER.match(text)
    return wording(text[number.end() if number else 0 :].replace("_", " "))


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
