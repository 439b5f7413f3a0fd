"""A text file as a document."""

import re
from collections.abc import Iterator
from pathlib import Path

from hopsmith.corpus.blocks import BULLET, Block, Document, ended, is_title_like, tidied

# A line under this share of the full width ends its paragraph, unless the next line goes on in lower case.
_SHORT_LINE = 0.7
_ITEM = re.compile(rf"{BULLET.pattern}|\d{{1,2}}[.)] ")
_RULE = re.compile(r"([-=~*_^#])\1{2,}")


def read_text(path: Path) -> Document:
    blocks = list(_blocks([tidied(line) for line in path.read_text(encoding="utf-8-sig").split("\n")]))
    if len(blocks) > 1 and is_title_like(blocks[0].text):
        return Document(blocks[0].text, blocks[1:])
    return Document("", blocks)


def _blocks(lines: list[str]) -> Iterator[Block]:
    """Join wrapped lines. An underlined line is a heading, and each new kind of underline is deeper."""
    rules = [line[0] if _RULE.fullmatch(line) else "" for line in [*lines, ""]]
    lines = ["" if rule else line for line, rule in zip(lines, rules, strict=False)]
    widths = sorted(len(line) for line in lines if line)
    full = widths[len(widths) * 3 // 4] if widths else 0
    levels: dict[str, int] = {}
    start = 0
    for at, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True)):
        if (
            line
            and following
            and not _ITEM.match(following)
            and (len(line) >= _SHORT_LINE * full or following[0].islower())
        ):
            continue
        text = " ".join(lines[start : at + 1])
        if rules[at + 1] and start == at and is_title_like(text):
            yield Block(text, levels.setdefault(rules[at + 1], len(levels) + 1), start + 1)
        elif (item := _ITEM.match(text)) and text[item.end() :]:
            yield Block(ended(text[item.end() :]), line=start + 1)
        elif text:
            yield Block(text, line=start + 1)
        start = at + 1
