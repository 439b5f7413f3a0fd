"""Which things a passage is about, names or defines."""

import regex

from hopsmith.records import Passage
from hopsmith.text.phrases import bare_title, name_spans
from hopsmith.text.sentences import sentence_spans
from hopsmith.text.words import STOP_WORDS, content_words, key, words

DEFINING_VERB = r"(?: ?\([^()]*\))?[\"”]?,? (?:(?:is|was|are|were) (?:an?|the|our|one of)|means|refers to|(?:is|are) defined as) "
_DEFINED_TERM = regex.compile(
    rf"(?:^|(?<=[.!?] |\n))(?:(?:An?|The|Our) )?(\w[\w-]*(?: [\w-]+){{0,2}}?){DEFINING_VERB}"
)
_FIRST_VERB = regex.compile(r" (?:is|was|are|were|has|had)\b| \(")
_SUBJECT_WORDS = 14


def subject(passage: Passage) -> str:
    """The thing that the passage is about, or "": a heading or title that the first sentence opens with."""
    spans = sentence_spans(passage.text)
    first = passage.text[slice(*spans[0])] if spans else ""
    verb = _FIRST_VERB.search(first)
    opening = frozenset(words(first[: verb.start()] if verb else first)[: _SUBJECT_WORDS if verb else 4])
    for name in (*passage.headings[-1:], passage.title):
        bare = bare_title(name)
        wanted = content_words(bare.split(", ")[0])
        if wanted and 3 * len(wanted & opening) >= 2 * len(wanted) and len(wanted) <= _SUBJECT_WORDS // 2:
            return bare
    return ""


def names(text: str) -> list[str]:
    """Names, less single words that may owe their capital to opening a sentence."""
    return [text[start:end] for start, end in name_spans(text) if not _opens_sentence(text, start, end)]


def defined_terms(text: str) -> list[str]:
    """What the text defines, as in "A retainer is a fee that ..."."""
    found = (match[1] for match in _DEFINED_TERM.finditer(text))
    return [term for term in found if STOP_WORDS.isdisjoint(key(term).split())]


def _opens_sentence(text: str, start: int, end: int) -> bool:
    before = text[max(start - 3, 0) : start].rstrip(" \"“‘'(")
    return (
        text[start + 1 : end].islower()
        and " " not in text[start:end]
        and not before[-1:].isalnum()
        and not before.endswith(",")
    )
