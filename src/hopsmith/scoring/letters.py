"""Text with its spacing, punctuation and markup taken out, so that two renderings of it compare equal."""

import html
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from hopsmith.text.words import fold

_MARKUP = re.compile(
    r"</?[a-zA-Z][\w:-]{0,30}(?:\s[^<>]{0,500})?/?>"  # a tag
    r"|(?<=\])\((?:[^()\s]|\([^()\s]{0,100}\)){0,500}(?: \"[^\"]{0,200}\")?\)"  # a link's address
    r"|(?<=\])\[[^\[\]]{0,100}\]|\[\^?\d{1,3}\](?!\()"  # a link's label, or the mark of a note
)
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
# A decimal point stays, or 1.5 would be 15.
WORD = re.compile(r"(?:[^\W_]|(?<=\d)\.(?=\d))+")


def unmarked(text: str) -> str:
    return _THOUSANDS.sub("", unicodedata.normalize("NFC", html.unescape(_MARKUP.sub(" ", text))))


@dataclass(frozen=True)
class Letters:
    words: tuple[str, ...]
    # The words run together, and the place in that of each one's start and of the last one's end.
    run: str
    edges: tuple[int, ...]

    def find(self, part: str) -> Iterator[int]:
        """Each place where `part` starts at a word's start and ends at a word's end."""
        at = self.run.find(part) if part else -1
        edges = set(self.edges) if at >= 0 else set()
        while at >= 0:
            if at in edges and at + len(part) in edges:
                yield at
            at = self.run.find(part, at + 1)

    def holds(self, part: str) -> bool:
        return next(self.find(part), None) is not None


@lru_cache(maxsize=1 << 14)
def letters(text: str) -> Letters:
    words = tuple(map(fold, WORD.findall(unmarked(text))))
    return Letters(words, "".join(words), (0, *accumulate(map(len, words))))
