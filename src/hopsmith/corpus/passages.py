"""Cutting a document into passages."""

import re
from collections.abc import Iterator
from dataclasses import replace

from hopsmith.corpus.blocks import Block, Document, wording
from hopsmith.records import Passage, digest
from hopsmith.text.sentences import sentence_spans

# A passage takes in its section's next paragraph until it has enough words, but never past the most.
ENOUGH_WORDS = 40
MOST_WORDS = 160
_WORDS = re.compile(rf"\S+(?: \S+){{0,{MOST_WORDS - 1}}}")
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


def identified(passage: Passage) -> Passage:
    """The passage, with an id made from its content if it has none."""
    return passage if passage.id != "" else replace(passage, id=digest(passage.content))


def _repeats(heading: str, title: str) -> bool:
    """Whether a heading is the title, or one of its parts, as "XV" is of "XV: The Depots"."""
    return wording(heading) in map(wording, [title, *_TITLE_BREAK.split(title)])


def _pieces(block: Block) -> Iterator[Block]:
    """A paragraph, cut between sentences if it is too long for one passage, and within one that is itself."""
    if block.level or len(block.text.split()) <= MOST_WORDS:
        yield block
        return
    start, size = 0, 0
    for sentence in sentence_spans(block.text):
        for run in _WORDS.finditer(block.text, *sentence):
            length = len(run[0].split())
            if size + length > MOST_WORDS:
                yield replace(block, text=block.text[start : run.start()].rstrip())
                start, size = run.start(), 0
            size += length
    yield replace(block, text=block.text[start:])
