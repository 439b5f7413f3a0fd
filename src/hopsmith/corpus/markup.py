"""HTML to blocks. Markdown and DOCX come through here too."""

from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from hopsmith.corpus.blocks import Block, Document

LINE_ATTRIBUTE = "data-source-line"

_NOT_PROSE = ["script", "style", "template", "noscript", "svg", "nav", "footer", "button", "select", "pre"]
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BREAKS = {
    *_HEADINGS,
    *("address", "article", "aside", "blockquote", "body", "caption", "dd", "details", "div", "dl", "dt"),
    *("figcaption", "figure", "header", "hr", "li", "main", "ol", "p", "section", "summary", "table"),
    *("td", "th", "tr", "ul"),
}
# A longer cell means that the table lays out a page, and holds no records.
_CELL_WORDS = 120


def read_markup(page: LexborHTMLParser) -> Document:
    page.strip_tags(_NOT_PROSE, recursive=True)
    blocks = [block for block in _blocks(page.body) if block.text] if page.body else []
    declared = page.css_first("head > title")
    titles = [block.text for block in blocks if block.level == 1][:1]
    titles += [_spaced(declared.text())] if declared else []
    titles += [block.text for block in blocks[:1] if block.level]
    return Document(next(filter(None, titles), ""), blocks)


def _blocks(root: LexborNode) -> Iterator[Block]:
    pieces: list[str] = []
    level, line = 0, None
    # None closes an element. A stack, since pages can nest deeper than Python recurses.
    stack: list[LexborNode | None] = [root]
    while stack:
        node = stack.pop()
        if node is None or node.tag in _BREAKS:
            yield Block(_spaced("".join(pieces)), level, line)
            pieces, level = [], 0
        if node is None:
            continue
        if node.is_text_node or node.tag == "br":
            pieces.append(node.text_content or " ")
        elif node.tag == "table" and (records := _table(node)):
            yield from records
        elif node.is_element_node:
            if node.tag in _BREAKS:
                level, line = _HEADINGS.get(node.tag, 0), _line(node) or line
                stack.append(None)
            stack += reversed(list(node.iter(include_text=True)))


def _table(table: LexborNode) -> list[Block]:
    """One block a row, each cell under its column's name."""
    rows = table.css("tr")
    cells = [[_spaced(cell.text(separator=" ")) for cell in row.css("th, td")] for row in rows]
    if len(rows) < 2 or any(len(cell.split()) > _CELL_WORDS for row in cells for cell in row):
        return []
    has_header = not rows[0].css("td")
    names = cells[0] if has_header else []
    blocks = []
    for row, values in list(zip(rows, cells, strict=True))[has_header:]:
        labels = names if len(names) == len(values) else [""] * len(values)
        named = [
            f"{name}: {value}" if name else value for name, value in zip(labels, values, strict=True) if value
        ]
        blocks.append(Block("; ".join(named), line=_line(row)))
    return blocks


def _line(node: LexborNode) -> int | None:
    value = node.attributes.get(LINE_ATTRIBUTE) or ""
    return int(value) if value.isdecimal() else None


def _spaced(text: str) -> str:
    return " ".join(text.split())
