"""HTML to blocks. Markdown comes through here too."""

from collections.abc import Iterator
from dataclasses import replace

from selectolax.lexbor import LexborHTMLParser, LexborNode

from hopsmith.corpus.blocks import Block, Document, ended, tidied
from hopsmith.corpus.grids import Row, holds_records, joined, row_sentences

LINE_ATTRIBUTE = "data-source-line"

_NOT_PROSE = {"script", "style", "template", "noscript", "svg", "nav", "footer", "button", "select", "pre"}
# Values of `epub:type` and of `role`, less any "doc-".
_NOT_TEXT = {
    *("cover", "titlepage", "halftitlepage", "imprint", "colophon", "copyright-page", "toc", "loi", "lot"),
    *("landmarks", "page-list", "pagelist", "pagebreak", "index", "noteref", "backlink"),
    *("navigation", "banner", "contentinfo", "search", "menu", "menubar"),
}
_NOT_TEXT_CLASSES = {"headerlink", "toc", "breadcrumb", "breadcrumbs", "navbar", "navheader", "navfooter"}
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
BREAKS = {
    *_HEADINGS,
    *("address", "article", "aside", "blockquote", "body", "caption", "dd", "details", "div", "dl", "dt"),
    *("figcaption", "figure", "header", "hgroup", "hr", "li", "main", "ol", "p", "section", "summary"),
    *("table", "td", "th", "tr", "ul"),
}


def read_markup(page: LexborHTMLParser) -> Document:
    mains = page.css("main, [role=main]")
    root = mains[0] if len(mains) == 1 else page.body
    blocks = list(_blocks(root)) if root else []
    declared = page.css_first("head > title")
    titles = [block.text for block in blocks if block.level == 1][:1]
    titles += [tidied(declared.text())] if declared else []
    titles += [block.text for block in blocks[:1] if block.level]
    return Document(next(filter(None, titles), ""), blocks)


def _blocks(root: LexborNode, *, plain: bool = False) -> Iterator[Block]:
    """With `plain`, tables and groups of headings are only text, so that calls never nest further."""
    pieces: list[str] = []
    terms: list[str] = []
    # The open elements that break the text: each one's tag and line, and whether a list holds it.
    opened: list[tuple[str, int | None, bool]] = [("", None, False)]
    # None closes an element. A stack, since pages can nest deeper than Python recurses.
    stack: list[LexborNode | None] = [root]
    defining = False
    while stack:
        node = stack.pop()
        if node is None or node.tag in BREAKS:
            tag, line, listed = opened[-1]
            text, pieces = tidied("".join(pieces)), []
            if text and defining:
                terms.append(text.rstrip(":"))
            elif text:
                text, terms = f"{', '.join(terms)}: {text}" if terms else text, []
                level = _HEADINGS.get(tag, 0)
                yield Block(ended(text) if listed and not level else text, level, line)
        if node is None:
            tag, line, _ = opened.pop()
            defining = defining and tag != "dt"
            if terms and tag in ("dd", "dl"):
                yield Block(ended(", ".join(terms)), line=line)
                terms = []
        elif node.is_text_node or node.tag == "br":
            pieces.append(node.text_content or " ")
        elif not node.is_element_node or _is_left_out(node):
            continue
        elif not plain and (whole := _whole(node)):
            yield from (block for block in whole if block.text)
        else:
            if node.tag in BREAKS:
                _, line, listed = opened[-1]
                opened.append((node.tag, _line(node) or line, listed or node.tag in ("li", "dd")))
                defining = defining or node.tag == "dt"
                stack.append(None)
            stack += reversed(list(node.iter(include_text=True)))


def _is_left_out(node: LexborNode) -> bool:
    attributes = node.attributes
    kinds = f"{attributes.get('epub:type')} {attributes.get('role')}".replace("doc-", "").split()
    return (
        node.tag in _NOT_PROSE
        or not _NOT_TEXT.isdisjoint(kinds)
        or (node.tag != "body" and not _NOT_TEXT_CLASSES.isdisjoint((attributes.get("class") or "").split()))
        or (node.tag in ("ul", "ol") and _is_contents(node))
    )


def _is_contents(items: LexborNode) -> bool:
    """Whether each item opens with a link within the page, and says nothing more."""
    count = 0
    for item in items.iter():
        parts = [part for part in item.iter(include_text=True) if part.is_element_node or part.text().strip()]
        if not parts or parts[0].tag != "a" or not (parts[0].attributes.get("href") or "").startswith("#"):
            return False
        if any(part.tag not in ("ul", "ol") for part in parts[1:]):
            return False
        count += 1
    return count > 1


def _whole(node: LexborNode) -> list[Block]:
    """The blocks of an element that is read as one, or none."""
    if node.tag == "table":
        return _table(node)
    parts = list(_blocks(node, plain=True)) if node.tag == "hgroup" else []
    text = ": ".join(part.text for part in parts)
    return [replace(part, text=text) for part in parts if part.level][:1]


def _table(table: LexborNode) -> list[Block]:
    nodes = [row for section in table.iter() for row in section.iter() if row.tag == "tr"]
    grid = [[cell for cell in row.iter() if cell.tag in ("th", "td")] for row in nodes]
    if len(grid) < 2 or any(cell.css_first("h1, h2, table") for cells in grid for cell in cells):
        return []
    rows = [
        Row(
            [joined([block.text for block in _blocks(cell, plain=True)]) for cell in cells],
            all(map(_is_stressed, cells)),
        )
        for cells in grid
    ]
    if not holds_records(rows):
        return []
    captions = [
        block for node in table.iter() if node.tag == "caption" for block in _blocks(node, plain=True)
    ]
    return captions + [
        Block(text, line=_line(node)) for node, text in zip(nodes, row_sentences(rows), strict=True)
    ]


def _is_stressed(cell: LexborNode) -> bool:
    section = cell.parent and cell.parent.parent
    if cell.tag == "th" or (section and section.tag == "thead"):
        return True
    return tidied(cell.text()) == tidied(" ".join(bold.text() for bold in cell.css("b, strong")))


def _line(node: LexborNode) -> int | None:
    value = node.attributes.get(LINE_ATTRIBUTE) or ""
    return int(value) if value.isdecimal() else None
