"""Telling English from other languages. In doubt, as with a list of names or of numbers, text is English."""

from collections.abc import Sequence
from functools import cache

import regex

from hopsmith.errors import InputError
from hopsmith.records import Passage
from hopsmith.text.words import STOP_WORDS

_OTHERS = ("DUTCH", "FRENCH", "GERMAN", "ITALIAN", "NORWEGIAN", "PORTUGUESE", "SPANISH", "SWEDISH")
# A script without spaces has about a word in every two characters.
_WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]{1,2}|[\p{L}\p{M}]{2,}")
_SAMPLES = 50
_SAMPLE_LENGTH = 1000
# Text is foreign if this many of its words are, and this share, and they outnumber English's twice over.
_FOREIGN_WORDS = 5
_FOREIGN_SHARE = 0.15


def check_english(passages: Sequence[Passage], place: object) -> None:
    sample = passages[:: len(passages) // _SAMPLES + 1]
    words = [word for passage in sample for word in _WORD.findall(passage.text[:_SAMPLE_LENGTH])]
    # Names and abbreviations look foreign in any language.
    common = [word for word in words if not word[0].isupper()]
    english = sum(word in STOP_WORDS for word in common)
    if english > 0.3 * len(common) or len(common) < 0.4 * len(words):
        return
    foreign = sum(not word.isascii() or word in _foreign_words() for word in common)
    if foreign >= max(_FOREIGN_WORDS, _FOREIGN_SHARE * len(words), 2 * english):
        raise InputError(
            f"{place}: the text is not English, which is all that hopsmith reads. Translate it first."
        )


@cache
def _foreign_words() -> frozenset[str]:
    from bm25s import stopwords

    return (
        frozenset(word for name in _OTHERS for word in getattr(stopwords, f"STOPWORDS_{name}")) - STOP_WORDS
    )
