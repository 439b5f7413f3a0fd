"""What every format is read into: a title, and a run of headings and paragraphs."""

import re
import unicodedata
from dataclasses import dataclass

# Soft hyphens, zero-width spaces, direction marks and control characters. Joiners stay: they change spelling.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_ENDED = re.compile(r"""(?:[.!?…:;,]["'”’)\]]{0,2}|\b(?:and|or))$""")
_TITLE_WORDS = 16
BULLET = re.compile(r"(?:[•◦▪■●○‣∙·□➢➤✓\ue000-\uf8ff] ?|[-–*+] )")
CONTENTS = re.compile(r"(?:table of )?contents|(?:list|table) of (?:figures|tables)", re.IGNORECASE)


@dataclass(frozen=True)
class Block:
    text: str
    # From 1 for a heading, 0 for a paragraph.
    level: int = 0
    line: int | None = None
    page: int | None = None


@dataclass(frozen=True)
class Document:
    title: str
    blocks: list[Block]


def tidied(text: str) -> str:
    """Visible characters, composed, with single spaces."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def is_ended(text: str) -> bool:
    return bool(_ENDED.search(text, max(0, len(text) - 4)))


def ended(text: str) -> str:
    """A list item or a table row as a sentence, so that it does not run into the next one."""
    return text if not text or is_ended(text) else f"{text}."


def is_title_like(text: str) -> bool:
    return 0 < len(text.split()) <= _TITLE_WORDS and text[-1] not in ".,:;" and any(map(str.isalpha, text))


def wording(text: str) -> str:
    """Lower-case words with a space on either side, so that `in` matches whole words."""
    return " ".join(["", *re.findall(r"\w[\w+#]*", text.casefold()), ""])
