"""The entities and key phrases of one passage, and how the passage uses each."""

import bisect
import math
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

import regex

from hopsmith.records import Passage
from hopsmith.text.phrases import CALENDAR_WORDS, DATE, bare_title, name_spans, name_variants
from hopsmith.text.sentences import sentence_spans
from hopsmith.text.words import STOP_WORDS, WORD, content_words, fold, initials, key, stem

_ADJECTIVE_ENDINGS = ("an", "ish", "ese", "ch", "ic", "i")
_WORD_BEFORE = regex.compile(r"(\w+) $")
_WORD_AFTER = regex.compile(r" (\p{L}+)")
_NAME_AND_COMMA = regex.compile(r"\p{Lu}\w*, $")


@dataclass(frozen=True)
class Mention:
    text: str
    key: str
    content: frozenset[str]
    # Stems and an acronym, so that "Egypt" meets "Egyptian" and "U.S." meets "United States".
    stems: frozenset[str]
    acronym: str
    # Indices of the first word of each occurrence.
    positions: list[int]
    features: dict[str, float]


class Mentions:
    """A passage as one run of words, title first."""

    def __init__(self, passage: Passage) -> None:
        title = bare_title(passage.title)
        self.text = f"{passage.title}\n{passage.text}"
        self.spans = [match.span() for match in WORD.finditer(self.text)]
        self.words = [fold(self.text[start:end]) for start, end in self.spans]
        self.content = frozenset(self.words) - STOP_WORDS
        self.title_key = key(title)
        self.title_length = len(WORD.findall(passage.title))
        starts = [len(passage.title) + 1 + start for start, _ in sentence_spans(passage.text)]
        self.sentence = [bisect.bisect(starts, start) for start, _ in self.spans]
        self._title_content = content_words(title)
        self._title_head = key(title.split(",")[0])
        self._positions = defaultdict(list)
        for at, word in enumerate(self.words):
            self._positions[word].append(at)
        self._whole = {key(self.text[start:end]) for start, end in name_spans(self.text)}
        spans = sorted(name_variants(self.text) | {match.span() for match in DATE.finditer(self.text)})
        self._spellings = {key(text): text for text in [*(self.text[a:b] for a, b in reversed(spans)), title]}
        self._mentions: dict[str, Mention | None] = {}
        self.names = [mention for phrase in self._spellings if (mention := self.mention(phrase))]

    def find(self, phrase: str) -> list[int]:
        """Where the phrase with this key starts."""
        wanted = phrase.split()
        starts = self._positions.get(wanted[0], []) if wanted else []
        return [at for at in starts if self.words[at : at + len(wanted)] == wanted]

    def mention(self, phrase: str) -> Mention | None:
        if phrase not in self._mentions:
            self._mentions[phrase] = self._describe(phrase)
        return self._mentions[phrase]

    def shared_phrases(self, other: "Mentions") -> set[str]:
        """Key phrases: the longest runs of content words that both passages have."""
        phrases = set()
        for word in self.content & other.content:
            for ours in self._positions[word][:4]:
                for theirs in other._positions[word][:4]:
                    if ours and theirs and self._continues(ours - 1, other, theirs - 1):
                        continue
                    length = 1
                    while self._continues(ours + length, other, theirs + length):
                        length += 1
                    phrases.add(" ".join(self.words[ours : ours + length]))
        return phrases

    def _continues(self, ours: int, other: "Mentions", theirs: int) -> bool:
        if ours >= len(self.words) or theirs >= len(other.words):
            return False
        return self.words[ours] == other.words[theirs] and self.words[ours] not in STOP_WORDS

    def _describe(self, phrase: str) -> Mention | None:
        parts = phrase.split()
        positions = [
            at for at in self.find(phrase) if self.sentence[at] == self.sentence[at + len(parts) - 1]
        ]
        if not positions:
            return None
        at = next((at for at in positions if at >= self.title_length), positions[0])
        start, end = self.spans[at][0], self.spans[at + len(parts) - 1][1]
        text = self._spellings.get(phrase, self.text[start:end])
        content = frozenset(parts) - STOP_WORDS or frozenset(parts)
        features = {
            "is title": phrase == self.title_key,
            "heads title": phrase == self._title_head,
            "in title": content <= self._title_content,
            "covers title": bool(self._title_content) and content > self._title_content,
            "touches title": bool(content & self._title_content),
            "only in title": at < self.title_length,
            "whole name": phrase in self._whole,
            "name": phrase in self._spellings,
            "count": math.log(len(positions)),
            "depth": math.log1p(max(at - self.title_length, 0)) / 3,
            "opens text": 0 <= at - self.title_length <= 1,
            "first sentence": self.sentence[at] == 1,
            **_shape_features(text, parts),
            **_neighbour_features(text, self.text[max(start - 30, 0) : start], self.text[end : end + 30]),
        }
        stems = frozenset(map(stem, content))
        acronym = phrase.replace(" ", "") if text.isupper() else initials(text) if text[0].isupper() else ""
        return Mention(text, phrase, content, stems, acronym, positions, features)


def _shape_features(text: str, parts: list[str]) -> dict[str, float]:
    return {
        "lower case": text.islower(),
        "capitals": text.isupper(),
        "has digit": any(map(str.isdigit, text)),
        "calendar": not CALENDAR_WORDS.isdisjoint(parts),
        "one letter": len(text) == 1,
        "one word": len(parts) == 1,
        "length": math.log(len(parts)),
        "has comma": "," in text,
        "has and": "and" in parts,
        "has of": "of" in parts,
        "has preposition": not {"in", "on", "at", "to", "for", "s"}.isdisjoint(parts),
    }


def _neighbour_features(text: str, before: str, after: str) -> dict[str, float]:
    previous = match[1] if (match := _WORD_BEFORE.search(before)) else ""
    following = match[1] if (match := _WORD_AFTER.match(after)) else ""
    modifies = bool(content_words(following))
    return {
        "after comma": bool(_NAME_AND_COMMA.search(before)),
        "before comma": after.startswith(", ") and after[2:3].isupper(),
        "after capital": previous[:1].isupper() and fold(previous) not in STOP_WORDS,
        "before capital": modifies and following[0].isupper(),
        "modifies": modifies,
        "adjective": modifies and text.endswith(_ADJECTIVE_ENDINGS),
        "after article": fold(previous) in ("a", "an"),
        **{f"after {word}": fold(previous) == word for word in ("the", "in", "by", "of", "and")},
    }


@lru_cache(maxsize=1 << 9)
def index_mentions(passage: Passage) -> Mentions:
    return Mentions(passage)
