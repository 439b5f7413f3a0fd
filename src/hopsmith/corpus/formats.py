"""One reader for each kind of file. A title comes from the content, never from the file's name."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.tasklists import tasklists_plugin
from selectolax.lexbor import LexborHTMLParser

from hopsmith.corpus.blocks import Document, tidied
from hopsmith.corpus.limits import DEPTH, check_elements
from hopsmith.corpus.markup import BREAKS, LINE_ATTRIBUTE, read_markup
from hopsmith.corpus.plain import read_text

# MDX's imports and comments, the fences of call-outs, template tags, and a heading's anchor.
_DIRECTIVE = re.compile(
    r"""^(?:import (?:.* from )?["'][^ \n]*["'];?|export (?:const|default|function) .*"""
    r"|:::.*|\{%[^%\n]*%\}|\{/\*.*\*/\}|\[TOC\])[ \t]*+$"
    r"|\{#[\w-]+\}[ \t]*$|(?<=^> )\[![A-Z]+\]",
    re.MULTILINE,
)
_DECLARED_TITLE = re.compile(r"""^title:[ \t]*(["']?)(\S.*)\1(?<!\s)[ \t]*$""", re.MULTILINE | re.IGNORECASE)
# XHTML may close these in their opening tag. An HTML parser would take the rest of the page as their content.
_EMPTY_ELEMENT = re.compile(rb"<(?:script|style|title|textarea|iframe)\b[^<>]*/>")
_OPENING = re.compile(rb"<(?:%s)(?=[\s>])" % "|".join(sorted(BREAKS)).encode(), re.IGNORECASE)


def read_markdown(path: Path) -> Document:
    markdown = _markdown(is_mdx=path.suffix.lower() == ".mdx")
    tokens = markdown.parse(_DIRECTIVE.sub("", path.read_text(encoding="utf-8-sig")))
    for token in tokens:
        if token.map and token.nesting == 1:
            token.attrSet(LINE_ATTRIBUTE, token.map[0] + 1)
    html = markdown.renderer.render(tokens, markdown.options, {}).encode()
    check_elements(html, path)
    document = read_markup(LexborHTMLParser(html))
    declared = (
        _DECLARED_TITLE.search(tokens[0].content) if tokens and tokens[0].type == "front_matter" else None
    )
    return Document(tidied(declared[2]) if declared else document.title, document.blocks)


@cache
def _markdown(*, is_mdx: bool) -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"maxNesting": DEPTH}).enable(["table", "strikethrough"])
    markdown.use(front_matter_plugin).use(admon_plugin).use(deflist_plugin).use(tasklists_plugin)
    # MDX indents the text inside its components, and has no indented code.
    return markdown.disable("code") if is_mdx else markdown


def read_html(path: Path) -> Document:
    html = _EMPTY_ELEMENT.sub(b"", path.read_bytes())
    check_elements(html, path)
    numbered = b"".join(
        _OPENING.sub(lambda tag: b'%s %s="%d"' % (tag[0], LINE_ATTRIBUTE.encode(), number), line)  # noqa: B023
        for number, line in enumerate(html.splitlines(keepends=True), 1)
    )
    return read_markup(LexborHTMLParser(numbered, encoding=True))


def read_pdf(path: Path) -> Document:
    from hopsmith.corpus.pdf import reading  # PDFium and mammoth take a while to load

    return reading.read_pdf(path)


def read_docx(path: Path) -> Document:
    from hopsmith.corpus import docx

    return docx.read_docx(path)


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
