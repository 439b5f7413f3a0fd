"""Comparing words, whatever their case, accents and punctuation."""

import re
from functools import lru_cache

from anyascii import anyascii

WORD = re.compile(r"\w+")

ARTICLES = frozenset({"a", "an", "the"})
STOP_WORDS = ARTICLES | frozenset(
    """
    about above according across after again against all almost along already also although always am among
    and another any anyone anything are around as at be because been before being below between both but by
    can cannot could d despite did do does doing don during each either else etc even ever every everyone
    few following for from further had has have having he her here hers herself him himself his how however
    i if in including instead into is it its itself just later least less let like ll m many me meanwhile
    might more most much must my neither never no nor not now of off often on once one only onto or other
    others otherwise our ours out over own per please prior rather re s same several shall she should since
    so some someone something sometimes soon still such t than that the their theirs them themselves then
    there therefore these they this those though through throughout thus to today together too toward
    towards under unless unlike until up upon ve very via was we were what whatever when whenever where
    whether which while who whom whose why will with within without would yes yet you your yours yourself
    """.split()  # noqa: SIM905
)


@lru_cache(maxsize=1 << 16)
def fold(word: str) -> str:
    return (word if word.isascii() else anyascii(word)).lower()


def words(text: str) -> tuple[str, ...]:
    return tuple(map(fold, WORD.findall(text)))


def content_words(text: str) -> frozenset[str]:
    return frozenset(words(text)) - STOP_WORDS


def stem(word: str) -> str:
    """Enough of a word that "direct", "directed" and "director" meet. Numbers stay whole."""
    return word.removesuffix("s")[:5] if word.isalpha() else word


def stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, content_words(text)))


@lru_cache(maxsize=1 << 12)
def key(text: str) -> str:
    """A phrase's words, less a leading article. Two spellings of one phrase have one key."""
    found = words(text)
    return " ".join(found[1:] if len(found) > 1 and found[0] in ARTICLES else found)


@lru_cache(maxsize=1 << 12)
def _padded(text: str) -> str:
    return f" {' '.join(words(text))} "


def mentions(text: str, phrase: str) -> bool:
    """Whether `phrase` stands in `text` as whole words."""
    return f" {key(phrase)} " in _padded(text) if key(phrase) else bool(phrase) and phrase in text


def overlap(first: frozenset[str], second: frozenset[str]) -> float:
    """Intersection over union."""
    return len(first & second) / max(len(first | second), 1)


def initials(phrase: str) -> str:
    """The acronym of a phrase of several words, in lower case; otherwise ""."""
    letters = "".join(word[0] for word in words(phrase) if word not in STOP_WORDS)
    return letters if len(letters) > 1 else ""
