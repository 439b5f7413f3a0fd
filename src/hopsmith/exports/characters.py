"""Text for the formats that cannot escape every character."""

import re

from hopsmith.display import printable

_LINE_BREAK = re.compile(r"\r\n?|[\v\f\x85\u2028\u2029]")
_NOT_CHARACTERS = re.compile(r"[\ud800-\udfff\ufffe\uffff]")


def legal(text: str) -> str:
    """The text with line feeds for its line breaks, and U+FFFD for what XML or UTF-8 cannot hold."""
    return _NOT_CHARACTERS.sub("\ufffd", printable(_LINE_BREAK.sub("\n", text)))
