"""Which things a passage is about, names or defines."""

from collections.abc import Container

import regex

from hopsmith.records import Passage
from hopsmith.text.phrases import CODE_NAME, bare_title, name_spans
from hopsmith.text.sentences import sentence_spans
from hopsmith.text.words import STOP_WORDS, content_words, key, words

# "The result was a ..." defines nothing, so "the" and the past tense are left out.
_DEFINED_TERM = regex.compile(
    r"(?:^|(?<=[.!?] |\n))(?:An? )?(\p{L}[\w-]*(?: [\w-]+){0,2}?)(?: \([^()]*\))? "
    r"(?:(?:is|are) (?:an?|the|our|defined as)|means|refers to) "
)
_END_OF_SUBJECT = regex.compile(r" (?:is|was|are|were)\b| \(|, ")
_MID_SENTENCE = regex.compile(r"[\w,] [\"“‘'(]?$")
_SUBJECT_WORDS = 14
# A sentence about its heading: "This function opens ...", or just "Opens the ...", perhaps after a label.
ABOUT_HEADING = regex.compile(
    r"(?:\p{Lu}\w+:\s+)?(?:This \p{Ll}+(?<!is|was)\b|(?=\p{Lu}\p{Ll}+[^\Wsiua]s (?:an?|the|all) ))"
)
_NAME_WORDS = 4


def subject(passage: Passage) -> str:
    """The thing that the passage is about, or "": a heading or title that its first sentence opens with."""
    spans = sentence_spans(passage.text)
    first = passage.text[slice(*spans[0])] if spans else ""
    end = _END_OF_SUBJECT.search(first)
    opening = first[: end.start()].split() if end else []
    is_name = all(not word.islower() or word in STOP_WORDS or len(word) < 4 for word in opening)
    full_name = content_words(" ".join(opening)) if is_name else frozenset()
    headings = [_as_spelt(heading, first) for heading in passage.headings[-1:]]
    for name in (*headings, bare_title(passage.title)):
        wanted = content_words(name.split(", ")[0])
        if not wanted or len(words(name)) > _SUBJECT_WORDS:
            continue
        # A full name may be longer than the title, as "Ilse Maria Varn" is.
        if 3 * len(wanted & full_name) >= 2 * len(wanted) or f"{key(first)} ".startswith(f"{key(name)} "):
            return name
    return ""


def heading_subject(passage: Passage) -> str:
    """The nearest heading, if it is short enough for a name and a sentence speaks of it unnamed."""
    name = next(reversed(passage.headings), passage.title).partition("(")[0].strip()
    is_meant = any(ABOUT_HEADING.match(passage.text, *span) for span in sentence_spans(passage.text))
    return name if is_meant and 0 < len(words(name)) <= _NAME_WORDS else ""


def names(text: str, lower_case: Container[str]) -> list[str]:
    """Names, less those that may owe their first capital to opening a sentence.

    `lower_case` has the words that the collection also writes in lower case.
    """
    found: list[str] = CODE_NAME.findall(text)
    for start, end in name_spans(text):
        first, *rest = text[start:end].split(" ")
        is_doubtful = first[1:].islower() and (not rest or first.lower() in lower_case)
        if not is_doubtful or _MID_SENTENCE.search(text[max(start - 3, 0) : start]):
            found.append(text[start:end])
    return found


def defined_terms(text: str) -> list[str]:
    """What the text defines, as in "A retainer is a fee that ..."."""
    found = (match[1] for match in _DEFINED_TERM.finditer(text))
    return [term for term in found if STOP_WORDS.isdisjoint(words(term))]


def _as_spelt(heading: str, sentence: str) -> str:
    start = sentence.lower().find(bare_title(heading).lower())
    return sentence[start : start + len(bare_title(heading))] if start >= 0 else ""
