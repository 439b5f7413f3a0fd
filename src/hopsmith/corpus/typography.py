"""A title and headings from how paragraphs look, for PDF and DOCX, which often mark neither."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from statistics import mode
from typing import NamedTuple

from hopsmith.corpus.blocks import CONTENTS, Block, Document, is_title_like, wording

SECTION_NUMBER = re.compile(r"(\d{1,2}(?:\.\d{1,2})*|[A-Z](?:\.\d{1,2})+)\.? (?=\D)")
# A caption, a lone character or code.
_NOT_HEADING = re.compile(r"^(?:fig(?:ure|\.)|table|listing) [A-Z]?[-.]?\d|^.$|^[$>#] |=", re.IGNORECASE)
_FIRST_SECTION = re.compile(
    r"abstract|background|foreword|introduction|overview|preface|purpose|scope|(?:executive )?summary",
    re.IGNORECASE,
)
_FILE_NAME = re.compile(r"\.[a-z]{3,4}$|^(?:microsoft \w+ -|untitled)", re.IGNORECASE)
# Type is larger than the body's from this ratio.
LARGER = 1.12
_TITLE_PARTS = 4


class Style(NamedTuple):
    """Sorts from the least to the most prominent."""

    size: float
    bold: bool = False


@dataclass(frozen=True)
class Paragraph:
    text: str
    # None for a list item or a table row, which is never a heading.
    style: Style | None = None
    # The level that the file's outline gives it.
    level: int = 0
    page: int | None = None


def body_style(texts: Iterable[tuple[str, Style | None]]) -> Style:
    """The style of most characters. Of two that are equally common, the plainer."""
    counts: Counter[Style] = Counter()
    for text, style in texts:
        if style:
            counts[style] += len(text)
    return min(counts, key=lambda style: (-counts[style], style), default=Style(0))


def find_title(
    opening: Sequence[Paragraph], body: Style, *, declared: str, running: str = ""
) -> list[Paragraph]:
    """The paragraphs that make up the title.

    Metadata is often left over from a template, so the `declared` title counts first only if it is printed.
    Next come the prominent lines that the `running` header repeats, then the largest type.
    """
    lines = [line for line in opening if is_title_like(line.text) and not CONTENTS.fullmatch(line.text)]
    if printed := [line for line in lines if wording(line.text) == wording(declared)]:
        return printed[:1]
    top = max((line.style for line in lines if line.style), default=body)
    large = [
        line for line in lines if line.style and line.style.size >= max(0.85 * top.size, LARGER * body.size)
    ]
    header = wording(running)
    if repeated := [line for line in large if wording(line.text.split(",")[0]) in header]:
        return repeated[:_TITLE_PARTS]
    if _stands_out(top, body):
        first = next(line for line in lines if line.style == top)
    elif lines and len(opening) > 1:
        first = next((line for line in lines if line.level), opening[0])
    else:
        return []
    if first not in lines or SECTION_NUMBER.match(first.text) or _FIRST_SECTION.fullmatch(first.text):
        return []
    if first.level or first not in large:
        return [first]
    run = takewhile(lambda line: line.style == top and not line.level, opening[opening.index(first) :])
    return list(run)[:_TITLE_PARTS]


def structured(
    paragraphs: Sequence[Paragraph], title: Sequence[Paragraph], body: Style, *, declared: str
) -> Document:
    """The document, with its headings found and each label such as "Returns:" joined to what follows it."""
    left_out = set(map(id, title))
    paragraphs = [
        item for item in paragraphs if id(item) not in left_out and not CONTENTS.fullmatch(item.text)
    ]
    blocks: list[Block] = []
    after_label = False
    for item, level in zip(paragraphs, _levels(paragraphs, body), strict=True):
        is_label = not level and item.text.endswith(":") and bool(item.style and item.style > body)
        if after_label and not level and not is_label:
            blocks[-1] = Block(f"{blocks[-1].text} {item.text}", page=blocks[-1].page)
        else:
            blocks.append(Block(item.text, level, page=item.page))
        after_label = is_label
    fallback = declared if " " in declared and not _FILE_NAME.search(declared) else ""
    return Document(" ".join(part.text for part in title) or fallback, blocks)


def _levels(paragraphs: Sequence[Paragraph], body: Style) -> list[int]:
    """A heading's level is the outline's, or its number's, or else that of others in its style.

    It is one deeper if most of those have no level either. A style in which none has one lies below all the
    more prominent styles.
    """
    headings = {
        at: (item.style, item.level or _depth(item, body))
        for at, item in enumerate(paragraphs)
        if item.style and (item.level or _is_heading(item, body))
    }
    known = defaultdict(list)
    for style, level in headings.values():
        known[style].append(level)
    usual, deepest = {}, 0
    for style in sorted(known, key=lambda style: (style.size, any(known[style]), style.bold), reverse=True):
        given = list(filter(None, known[style]))
        usual[style] = mode(given) + (2 * len(given) < len(known[style])) if given else deepest + 1
        deepest = max(deepest, usual[style])
    levels = {at: level or usual[style] for at, (style, level) in headings.items()}
    return [levels.get(at, 0) for at in range(len(paragraphs))]


def _is_heading(item: Paragraph, body: Style) -> bool:
    if not item.style or not is_title_like(item.text) or _NOT_HEADING.search(item.text):
        return False
    return _stands_out(item.style, body) or _depth(item, body) > 2


def _depth(item: Paragraph, body: Style) -> int:
    """2 for "1.4 Scope". A lone number in the body's size is more often a list's."""
    number = SECTION_NUMBER.match(item.text)
    depth = number[1].removesuffix(".0").count(".") + 1 if number else 0
    return depth if depth > 1 or (item.style and item.style.size > body.size) else 0


def _stands_out(style: Style, body: Style) -> bool:
    return style.size >= LARGER * body.size > 0 or (style.bold and style > body)
