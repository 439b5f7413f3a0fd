"""A page's text as lines, each with its place and its type."""

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

import pypdfium2
from pypdfium2 import raw

from hopsmith.corpus.blocks import BULLET, tidied
from hopsmith.corpus.typography import Style

# Stands for a hyphen at a line's end, which may or may not belong to its word.
HYPHEN = "\ufffe"
MARKER = re.compile(r"\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)]")

_WORD = re.compile(rf"[^\s{HYPHEN}]+{HYPHEN}?")
_NUMBERING = re.compile(rf"{MARKER.pattern}|(?:\d{{1,2}}|[A-Z])(?:\.\d{{1,2}})+\.?|o")
_BOLD = re.compile(rb"bold|black|heavy|demi|-medi\b|-mediital|bx\d", re.IGNORECASE)
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}


@dataclass(frozen=True)
class Line:
    """Words on one baseline with no wide gap, so a table's row is several lines. Lengths are in points."""

    text: str
    style: Style
    left: float
    right: float
    # The baseline, which falls as the text goes on.
    y: float
    page: int

    def is_level_with(self, other: "Line") -> bool:
        return abs(self.y - other.y) < 0.5 * max(self.style.size, other.style.size)


def read_lines(page: pypdfium2.PdfPage, number: int) -> list[Line]:
    """In the order of drawing, which is the order of reading in nearly every file, columns included."""
    baselines: list[list[Line]] = []
    for word in _words(page.get_textpage(), number):
        last = baselines[-1][-1] if baselines else None
        if last and word.is_level_with(last) and word.left > last.left:
            baselines[-1].append(word)
        else:
            baselines.append([word])
    return [_line(words) for baseline in baselines for words in _split(baseline)]


def _words(page: pypdfium2.PdfTextPage, number: int) -> Iterator[Line]:
    handle = page.raw
    # Character by character, since PDFium's text of a whole page does not keep its indices.
    codes = (raw.FPDFText_GetUnicode(handle, at) for at in range(page.count_chars()))
    text = "".join(map(chr, codes)).replace("\x02", HYPHEN).replace("\xad\r", f"{HYPHEN}\r")
    matrix, box, font = raw.FS_MATRIX(), raw.FS_RECTF(), ctypes.create_string_buffer(256)
    x, y = ctypes.c_double(), ctypes.c_double()
    for word in _WORD.finditer(text):
        start, end = word.span()
        raw.FPDFText_GetMatrix(handle, start, matrix)
        raw.FPDFText_GetCharOrigin(handle, start, x, y)
        raw.FPDFText_GetLooseCharBox(handle, end - 1, box)
        named = raw.FPDFText_GetFontInfo(handle, start, font, len(font), None)
        size = abs(raw.FPDFText_GetFontSize(handle, start)) * math.hypot(matrix.c, matrix.d)
        # Measured along the text's own direction, so that a turned page reads like any other.
        angle = math.atan2(matrix.b, matrix.a)
        cos, sin = math.cos(angle), math.sin(angle)
        right = max(box.left * cos, box.right * cos) + max(box.bottom * sin, box.top * sin)
        # PDFium gives a character beyond U+FFFF as two surrogates.
        spelt = word[0].encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
        if spelt := tidied(spelt.translate(_LIGATURES)):
            style = Style(round(2 * size) / 2, bool(named and _BOLD.search(font.value)))
            yield Line(
                spelt, style, x.value * cos + y.value * sin, right, y.value * cos - x.value * sin, number
            )


def _split(words: list[Line]) -> Iterator[list[Line]]:
    """Cut at gaps wider than a justified line's spaces, but not after a bullet or a section's number."""
    gaps = [after.left - before.right for before, after in pairwise(words)]
    usual = median_low(gaps) if len(gaps) > 3 else 0
    start = 0
    for at, gap in enumerate(gaps):
        word = words[at]
        leads = at == start and (
            BULLET.fullmatch(word.text + " ")
            or _NUMBERING.fullmatch(word.text)
            or (word.text.isdecimal() and word.style.bold and gap < 2.5 * word.style.size)
        )
        if not leads and gap > word.style.size * 0.95 and gap > min(2.2 * usual, 1.5 * word.style.size):
            yield words[start : at + 1]
            start = at + 1
    yield words[start:]


def _line(words: list[Line]) -> Line:
    letters = [word for word in words if any(map(str.isalpha, word.text))] or words
    longest = max(letters, key=lambda word: len(word.text))
    style = Style(longest.style.size, all(word.style.bold for word in letters))
    text = " ".join(word.text for word in words)
    return Line(text, style, words[0].left, words[-1].right, longest.y, longest.page)
