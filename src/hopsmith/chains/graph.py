"""The bridge graph of a collection: its terms, and the passages that mention each."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import regex
from ahocorasick_rs import AhoCorasick, MatchKind

from hopsmith.chains.aliases import find_aliases
from hopsmith.chains.arrangement import holds
from hopsmith.chains.terms import ABOUT_HEADING, defined_terms, heading_subject, names, subject
from hopsmith.records import Passage, Span
from hopsmith.text.phrases import (
    CALENDAR_WORDS,
    CLOSING_PHRASE,
    CODE_NAME,
    DATE,
    QUANTITY,
    SCHEDULE,
    SUBJECT_PRONOUN,
    name_spans,
)
from hopsmith.text.sentences import sentence_spans
from hopsmith.text.words import STOP_WORDS, content_words, fold, key, words

# A term in more passages than this says little about any one of them.
COMMON = 12

Kind = Literal["name", "term", "date", "quantity", "phrase"]

# Shorter sentences are fragments, and longer ones are lists or tables that lost their layout.
_SENTENCE_WORDS = range(4, 70)
_LOWER_WORD = regex.compile(r"(?<![\w./@#-])\p{Ll}+(?![\w/@-]|\.\w)")
OPENING = regex.compile(r"(?:(?:The|An?|Our) )?[\"“]?")


@dataclass(frozen=True)
class Occurrence:
    """A term or value in one sentence of one passage. A passage's subject may stand as a pronoun."""

    passage: int
    sentence: Span
    span: Span
    text: str
    key: str
    kind: Kind
    is_subject: bool = False


class Graph:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self.passages = passages
        self.subjects = [subject(passage) for passage in passages]
        self._lower = Counter(word for passage in passages for word in set(_LOWER_WORD.findall(passage.text)))
        named = Counter(name for passage in passages for name in set(names(passage.text, self._lower)))
        # Spellings of each term. One in lower case marks a common noun, which matches in any case.
        spellings = {name for name, count in named.items() if self._is_name(name, count)}
        self._headings = [name if (name := heading_subject(item)) in spellings else "" for item in passages]
        for passage, about in zip(passages, self.subjects, strict=True):
            for term in filter(None, [about, *defined_terms(passage.text)]):
                if self._is_name(term, named[term]):
                    spellings.add(term)
                elif term != term.upper() and (len(words(term)) > 1 or self._lower[term.lower()] <= COMMON):
                    spellings |= {term.lower(), term[0].upper() + term[1:].lower()}
        self._spellings = sorted(spelling for spelling in spellings if key(spelling))
        self._matcher = AhoCorasick(self._spellings, matchkind=MatchKind.Standard) if spellings else None
        subjects = set(map(key, self.subjects))
        self._aliases = find_aliases((passage.text for passage in passages), spellings, subjects)
        self._names: dict[str, list[str]] = defaultdict(list)
        for spelling in self._spellings:
            self._names[self.term(spelling)].append(spelling)
        self.mentions: dict[str, list[int]] = defaultdict(list)
        for at, (passage, about) in enumerate(zip(passages, self.subjects, strict=True)):
            found = {passage.text[start:end] for start, end in self._term_spans(passage.text)}
            found |= {about} if about in spellings or about.lower() in spellings else set()
            for term in set(map(self.term, filter(None, found | {self._headings[at]}))):
                self.mentions[term].append(at)
        self.occurrences = lru_cache(maxsize=1 << 14)(self._occurrences)

    def term(self, phrase: str) -> str:
        """One key for all the names of a thing."""
        return self._aliases.get(key(phrase), key(phrase))

    def aliases(self, thing: Occurrence) -> tuple[str, ...]:
        """The thing's other names."""
        names = {key(name): name for name in self._names.get(thing.key, ())}
        return tuple(name for own, name in names.items() if own != key(thing.text))

    def holds(self, at: int, thing: Occurrence) -> bool:
        """Whether the passage has the thing, by any of its names."""
        return at in self.mentions.get(thing.key, ()) or holds(self.passages[at], thing.text)

    def is_bridge(self, term: str) -> bool:
        return len(self.mentions.get(term, ())) > 1

    def bridges(self) -> list[str]:
        return sorted(filter(self.is_bridge, self.mentions))

    def _is_name(self, phrase: str, count: int) -> bool:
        """Whether a capitalised phrase is a name, given how many passages capitalise it mid-sentence."""
        parts = [word for word in words(phrase) if word not in STOP_WORDS]
        if parts and CODE_NAME.fullmatch(phrase):
            return True
        if not parts or len(phrase) < 2 or phrase == phrase.lower() or CALENDAR_WORDS.issuperset(parts):
            return False
        if " " in phrase:
            return (
                count > 0
                or any(word[0].isupper() for word in phrase.split()[1:])
                or parts[0] not in self._lower
            )
        return not phrase[1:].islower() or 2 * self._lower[parts[0]] <= count

    def _term_spans(self, text: str) -> list[Span]:
        """Terms that stand whole in the text: neither inside a word, nor part of a longer name."""
        inside = bytearray(len(text) + 1)
        for start, end in name_spans(text):
            inside[start + 1 : end] = b"\1" * (end - start - 1)
        spans: list[Span] = []
        matches = self._matcher.find_matches_as_indexes(text, overlapping=True) if self._matcher else []
        for _, start, end in sorted(matches, key=lambda match: (match[1], -match[2])):
            if inside[start] or inside[end] or (spans and start < spans[-1][1]):
                continue
            if not _joins(text[max(start - 2, 0) : start][::-1]) and not _joins(text[end : end + 2]):
                spans.append((start, end))
        return spans

    def _occurrences(self, at: int) -> tuple[Occurrence, ...]:
        text = self.passages[at].text
        found_terms = self._term_spans(text)
        found: list[Occurrence] = []
        span: Span | None
        for sentence in sentence_spans(text):
            if len(text[slice(*sentence)].split()) not in _SENTENCE_WORDS:
                continue
            terms = [span for span in found_terms if sentence[0] <= span[0] and span[1] <= sentence[1]]
            if self._headings[at] and (pointer := ABOUT_HEADING.match(text, *sentence)):
                about, span = self._headings[at], (pointer.end(), pointer.end())
            else:
                about = self.subjects[at]
                span = _subject_span(text, sentence, about, terms) if about else None
            taken = (
                [Occurrence(at, sentence, span, about, self.term(about), "name", is_subject=True)]
                if span
                else []
            )
            for span, kind in _things(text, sentence, terms):
                if all(span[0] >= other.span[1] or span[1] <= other.span[0] for other in taken):
                    phrase = text[slice(*span)]
                    taken.append(Occurrence(at, sentence, span, phrase, self.term(phrase), kind))
            found += taken
        return tuple(found)


def _subject_span(text: str, sentence: Span, about: str, terms: list[Span]) -> Span | None:
    """Where the sentence opens with the passage's subject: its name, part of its name, or a pronoun."""
    start, end = sentence
    opening = OPENING.match(text, start, end)
    assert opening
    name = next((span for span in terms if span[0] <= opening.end()), None)
    for begin in (start, opening.end()):
        stop = begin + len(about)
        if (
            fold(text[begin:stop]) == fold(about)
            and not _joins(text[stop : stop + 2])
            and not (name and name[1] > stop)
        ):
            return begin, stop
    first_sentence = sentence_spans(text)[0]
    if sentence == first_sentence:
        return name or (start, start)
    if name and content_words(text[slice(*name)]) <= content_words(about):
        return name
    pronoun = SUBJECT_PRONOUN.match(text, start, end)
    if pronoun and pronoun["noun"] in (None, *words(text[slice(*first_sentence)])):
        return pronoun.end(), pronoun.end()
    return None


def _things(text: str, sentence: Span, terms: list[Span]) -> Iterator[tuple[Span, Kind]]:
    """What a sentence holds. Where two overlap, the earlier in this order stands."""
    for start, end in terms:
        is_common = text[start:end].islower() or (" " in text[start:end] and text[start + 1 : end].islower())
        yield (start, end), "term" if is_common and not CODE_NAME.fullmatch(text, start, end) else "name"
    for pattern in (DATE, SCHEDULE):
        yield from ((match.span(), "date") for match in pattern.finditer(text, *sentence))
    for match in QUANTITY.finditer(text, *sentence):
        if words(match[0])[-1] not in STOP_WORDS:
            yield match.span(), "quantity"
    for match in CLOSING_PHRASE.finditer(text, *sentence):
        if STOP_WORDS.isdisjoint(words(match[0])):
            yield match.span(), "phrase"


def _joins(neighbours: str) -> bool:
    """Whether the two characters next to a match, nearest first, make it part of a longer word or address."""
    return neighbours[:1].isalnum() or (neighbours[:1] in "-_./@" and neighbours[1:2].isalnum())
