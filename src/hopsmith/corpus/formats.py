"""One reader for each kind of file. A title comes from the content, never from the file's name."""

import re
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from markdown_it import MarkdownIt
from mdit_py_plugins.front_matter import front_matter_plugin
from selectolax.lexbor import LexborHTMLParser

from hopsmith.corpus.blocks import Block, Document
from hopsmith.corpus.markup import LINE_ATTRIBUTE, read_markup

_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(front_matter_plugin)
_DECLARED_TITLE = re.compile(r"""^title:[ \t]*["']?(.+?)["']?[ \t]*$""", re.MULTILINE | re.IGNORECASE)
# XHTML may close these in their opening tag. An HTML parser would take the rest of the page as their content.
_EMPTY_ELEMENT = re.compile(rb"<(?:script|style|title|textarea|iframe)\b[^<>]*/>")
_TITLE_WORDS = 12
# A line under this share of the full width ends its paragraph, unless the next line goes on in lower case.
_SHORT_LINE = 0.7


def read_markdown(path: Path) -> Document:
    tokens = _MARKDOWN.parse(path.read_text(encoding="utf-8-sig"))
    for token in tokens:
        if token.map and token.nesting == 1:
            token.attrSet(LINE_ATTRIBUTE, token.map[0] + 1)
    document = read_markup(LexborHTMLParser(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})))
    declared = (
        _DECLARED_TITLE.search(tokens[0].content) if tokens and tokens[0].type == "front_matter" else None
    )
    return Document(declared[1] if declared else document.title, document.blocks)


def read_html(path: Path) -> Document:
    return read_markup(LexborHTMLParser(_EMPTY_ELEMENT.sub(b"", path.read_bytes()), encoding=True))


def read_docx(path: Path) -> Document:
    import mammoth

    with path.open("rb") as file:
        result = mammoth.convert_to_html(
            file, style_map="p[style-name='Title'] => h1:fresh", convert_image=lambda _: []
        )
    return read_markup(LexborHTMLParser(result.value))


def read_text(path: Path) -> Document:
    return _titled(list(_paragraphs(path.read_text(encoding="utf-8-sig"), page=None)))


def read_pdf(path: Path) -> Document:
    import pypdfium2

    with closing(pypdfium2.PdfDocument(path)) as pdf:
        # PDFium marks a hyphen that splits a word at a line's end with U+FFFE.
        pages = [page.get_textpage().get_text_range().replace("\ufffe", "") for page in pdf]
    return _titled(
        [block for number, text in enumerate(pages, 1) for block in _paragraphs(text, page=number)]
    )


READERS: dict[str, Callable[[Path], Document]] = {
    ".md": read_markdown,
    ".markdown": read_markdown,
    ".mdx": read_markdown,
    ".txt": read_text,
    ".html": read_html,
    ".htm": read_html,
    ".xhtml": read_html,
    ".pdf": read_pdf,
    ".docx": read_docx,
}


def _paragraphs(text: str, *, page: int | None) -> Iterator[Block]:
    """Join wrapped lines."""
    lines = [" ".join(line.split()) for line in text.split("\n")]
    widths = sorted(len(line) for line in lines if line)
    full = widths[len(widths) * 3 // 4] if widths else 0
    start = 0
    for at, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True)):
        if not line or not following or (len(line) < _SHORT_LINE * full and not following[0].islower()):
            if line:
                yield Block(" ".join(lines[start : at + 1]), line=None if page else start + 1, page=page)
            start = at + 1


def _titled(blocks: list[Block]) -> Document:
    """A short first line that is not a sentence is the title."""
    if len(blocks) > 1 and len(blocks[0].text.split()) <= _TITLE_WORDS and blocks[0].text[-1] not in ".,:;":
        return Document(blocks[0].text, blocks[1:])
    return Document("", blocks)
