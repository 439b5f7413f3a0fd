"""Which things a passage is about, names or defines."""

import regex

from hopsmith.records import Passage
from hopsmith.text.phrases import bare_title, name_spans
from hopsmith.text.sentences import sentence_spans
from hopsmith.text.words import STOP_WORDS, content_words, key, words

# "The result was a ..." defines nothing, so "the" and the past tense are left out.
_DEFINED_TERM = regex.compile(
    r"(?:^|(?<=[.!?] |\n))(?:An? )?(\p{L}[\w-]*(?: [\w-]+){0,2}?)(?: \([^()]*\))? "
    r"(?:(?:is|are) (?:an?|the|our|defined as)|means|refers to) "
)
_END_OF_SUBJECT = regex.compile(r" (?:is|was|are|were)\b| \(|, ")
_SUBJECT_WORDS = 14


def subject(passage: Passage) -> str:
    """The thing that the passage is about, or "": a heading or title that its first sentence opens with."""
    spans = sentence_spans(passage.text)
    first = passage.text[slice(*spans[0])] if spans else ""
    end = _END_OF_SUBJECT.search(first)
    opening = first[: end.start()].split() if end else []
    is_name = all(not word.islower() or word in STOP_WORDS or len(word) < 4 for word in opening)
    full_name = content_words(" ".join(opening)) if is_name else frozenset()
    for name in map(bare_title, (*passage.headings[-1:], passage.title)):
        wanted = content_words(name.split(", ")[0])
        if not wanted or len(words(name)) > _SUBJECT_WORDS:
            continue
        # A full name may be longer than the title, as "Harvey Lawrence Pekar" is.
        if 3 * len(wanted & full_name) >= 2 * len(wanted) or f"{key(first)} ".startswith(f"{key(name)} "):
            return name
    return ""


def names(text: str) -> list[str]:
    """Names, less single words that may owe their capital to opening a sentence."""
    return [text[start:end] for start, end in name_spans(text) if not _opens_sentence(text, start, end)]


def defined_terms(text: str) -> list[str]:
    """What the text defines, as in "A retainer is a fee that ..."."""
    found = (match[1] for match in _DEFINED_TERM.finditer(text))
    return [term for term in found if STOP_WORDS.isdisjoint(words(term))]


def _opens_sentence(text: str, start: int, end: int) -> bool:
    before = text[max(start - 3, 0) : start].rstrip(" \"“‘'(")
    is_plain_word = text[start + 1 : end].islower() and " " not in text[start:end]
    return is_plain_word and not before[-1:].isalnum() and not before.endswith(",")
