"""Which of a collection's terms are names of one thing."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator

import regex

from hopsmith.text.words import initials, key

_SHORT_FORM = regex.compile(r"(?<=((?:[\p{L}'’-]+ ){2,8}))\((\p{L}*\p{Lu}\p{L}*\p{Lu}\p{L}*)\)")
_TITLED_SURNAME = regex.compile(r"(?:Captain|Colonel|Dr\.?|Lieutenant|Mr\.?|Professor) (\S+)")
# One word in the plural is too often another name, as "Peters" is.
_PLURAL = regex.compile(r"(\p{Lu}{2,}|.+ .+)s")


def find_aliases(
    texts: Iterable[str], spellings: Collection[str], subjects: Container[str]
) -> dict[str, str]:
    """The key of each acronym, plural and titled surname, with the key of the term that it stands for.

    A passage's subject stands for itself: "Bad Boy" and "Bad Boys" are two films.
    """
    terms, meanings = set(map(key, spellings)), defaultdict(set)
    for text in texts:
        for short, full in _acronyms(text):
            meanings[short].add(full)
    aliases = {short: min(full) for short, full in meanings.items() if len(full) == 1 and min(full) in terms}
    for spelling in spellings:
        match = _TITLED_SURNAME.fullmatch(spelling) or _PLURAL.fullmatch(spelling)
        if (
            match
            and match[1] in spellings
            and key(match[1]) not in subjects
            and key(spelling) not in subjects
        ):
            aliases.setdefault(key(spelling), key(match[1]))
    return {alias: aliases.get(term, term) for alias, term in aliases.items()}


def _acronyms(text: str) -> Iterator[tuple[str, str]]:
    """As "the Harbour Safety Board (HSB)" defines one."""
    for match in _SHORT_FORM.finditer(text):
        before, short = match[1].split(), key(match[2])
        phrases = (key(" ".join(before[-count:])) for count in range(2, len(before) + 1))
        spelt = (phrase for phrase in phrases if short in (initials(phrase), _all_initials(phrase)))
        yield from ((short, phrase) for phrase in list(spelt)[:1])


def _all_initials(phrase: str) -> str:
    return "".join(word[0] for word in phrase.split())
