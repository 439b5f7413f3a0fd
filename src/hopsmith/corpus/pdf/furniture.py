"""What is printed on pages but is not the text: running headers, footers, page numbers and contents."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from hopsmith.corpus.blocks import CONTENTS
from hopsmith.corpus.pdf.lines import Line
from hopsmith.corpus.typography import LARGER, Style

_NUMBER = r"(?:\d{1,4}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3}))"
_PAGE_NUMBER = re.compile(rf"(?:[-–] ?)?(?:page )?{_NUMBER}(?: ?(?:of|/) ?\d+)?(?: ?[-–])?", re.IGNORECASE)
_LEADER = re.compile(r"(?:[.·] ?){5}|……")
_INDEX = re.compile(r"(?:\w+ ){0,3}Index|INDEX")
_ENTRY_END = re.compile(rf"(?:^|[.·…] ?[.·…] ?)({_NUMBER})(?:, \d+)*$")
# A header or footer has at most this many baselines, set off from the text by this many times its size.
_BASELINES = 3
_SET_OFF = 1.7


def running_lines(pages: Sequence[list[Line]], body: Style) -> set[Line]:
    """Lines at a page's edge that are page numbers, or that other pages have at the same height."""
    edges = [_edge(page, sign) for page in pages for sign in (1, -1)]
    printed = {(key, row[0].page) for edge in edges for row in edge if row for key in _keys(row)}
    counts = Counter(key for key, _ in printed)
    needed = 2 if len(pages) < 6 else 3
    found: set[Line] = set()
    for edge in edges:
        held: list[Line] = []
        for row, inner in pairwise(edge):
            size = max(line.style.size for line in row)
            is_number = len(row) == 1 and _PAGE_NUMBER.fullmatch(row[0].text)
            if size > LARGER * 1.1 * body.size or not (
                is_number or any(counts[key] >= needed for key in _keys(row))
            ):
                break
            held += row
            if not inner or abs(row[0].y - inner[0].y) > _SET_OFF * size:
                found.update(held)
    return found


def without_contents(pages: Sequence[list[Line]]) -> Iterator[list[Line]]:
    """Entries end in a page number. They have a heading that says so, or leaders and rising numbers."""
    goes_on = False
    for page in pages:
        ends = {at: end[1] for at, line in enumerate(page) if (end := _ENTRY_END.search(line.text[-40:]))}
        led = [at for at, line in enumerate(page) if _LEADER.search(line.text)]
        named = [
            at for at, line in enumerate(page) if CONTENTS.fullmatch(line.text) or _INDEX.fullmatch(line.text)
        ]
        numbers = [int(end) for at, end in ends.items() if end.isdecimal() and len(page[at].text) > len(end)]
        rising = len(numbers) > 4 and numbers == sorted(numbers) and numbers[-1] <= len(pages)
        goes_on = bool((named and (ends or led)) or (led and (goes_on or rising)))
        if goes_on:
            first = last = named[0] if named else led[0]
            # An entry takes a few lines at most: its number, its wrapped title and its page.
            for at in sorted({*ends, *led}):
                last = at if last < at <= last + 5 else last
            if not named and first <= 5:
                first = 0
            goes_on = last > first and (bool(led) or last > first + 3)
        yield [*page[:first], *page[last + 1 :]] if goes_on else page


def _edge(page: list[Line], sign: int) -> list[list[Line]]:
    """The outermost baselines from the top (1) or the bottom (-1), then an empty one if the page ends."""
    rows: list[list[Line]] = []
    for line in sorted(page, key=lambda line: -sign * line.y):
        if rows and line.is_level_with(rows[-1][0]):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [*rows, []][: _BASELINES + 1]


def _keys(row: list[Line]) -> Iterator[tuple[int, str | int]]:
    """What a running line shares with those of other pages: its words, or a number in step with the page."""
    text = " ".join(line.text for line in sorted(row, key=lambda line: line.left))
    height = round(row[0].y / 3)
    yield height, text
    for number in re.finditer(r"\b\d{1,4}\b", text):
        offset = int(number[0]) - row[0].page
        yield height, f"{text[: number.start()]}{offset}{text[number.end() :]}"
        if number.start() == 0 or number.end() == len(text):
            yield height, offset
