"""Names and quantities, found by their shape so that a whole collection needs no model."""

import regex

from hopsmith.records import Span
from hopsmith.text.words import STOP_WORDS, fold

_CAPITALISED = (
    r"(?<![\w-])(?:(?:\p{Lu}\.){1,4}(?!\w)|(?:St|Mt|Dr|Mr|Mrs|Jr|Sr)\."
    r"|(?:\p{Ll}|[ae]l-)?\p{Lu}\w*(?:(?:[-&]|['’](?!s\b))\w+)*)"
)
# An identifier such as MAX_TASKS is a name by itself.
_RUN = regex.compile(rf"{_CAPITALISED}(?:(?<!_\w*) (?!\w*_){_CAPITALISED})*")
_PARTICLES = r"de|del|della|di|da|do|dos|du|des|la|le|van|von|der|den|bin|ibn|y|of|the|&"
_TIGHT_JOINT = regex.compile(rf" (?:(?:{_PARTICLES}) ){{1,2}}")
_LOOSE_JOINT = regex.compile(rf"(?:['’]s|,|:)? (?:(?:{_PARTICLES}|and|for|in|on|to|at|a) ){{0,2}}|[–/]")
_RANK = regex.compile(
    r"(?:King|Queen|Prince|Princess|Emperor|Pope|President|Sir|Lord|General|Colonel|Captain|Dr\.) "
)
_NUMBER_AFTER = regex.compile(r" \d{1,4}(?![\w]|[.,:]\d)")

_MONTH = "January|February|March|April|May|June|July|August|September|October|November|December"
_WEEKDAY = "Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday"
CALENDAR_WORDS = frozenset(f"{_MONTH}|{_WEEKDAY}".lower().split("|"))
DATE = regex.compile(
    rf"\b\d{{1,2}} (?:{_MONTH})(?:,? \d{{4}})?\b"
    rf"|\b(?:{_MONTH})(?: \d{{1,2}}(?:st|nd|rd|th)?\b(?:,? \d{{4}})?|,? \d{{4}})\b"
    r"|(?<![\w$£€.,/–-])(?:1\d|20)\d\ds?(?![\w%/–-]|[.,]\d)"
)
_CLOCK = r"\d{1,2}(?:[:.]\d\d)? ?(?:[ap]m\b|[ap]\.m\.|[AP]M\b)(?: [A-Z]{2,3}\b)?"
# A time of day, a day of the week, or how often.
SCHEDULE = regex.compile(
    rf"(?<![\w:.-])(?:{_CLOCK}|(?:{_WEEKDAY})s?\b"
    r"|(?:(?:bi|semi)-?)?(?:daily|weekly|monthly|quarterly|annually)\b"
    r"|(?:once|twice) (?:a|per) (?:day|week|month|quarter|year)\b)"
)
_DIGIT_WORD = "two|three|four|five|six|seven|eight|nine"
_NUMBER = (
    rf"(?:\d[\d,]*(?:\.\d+)?|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-(?:one|{_DIGIT_WORD}))?"
    rf"|(?:thir|four|fif|six|seven|eigh|nine)teen|ten|eleven|twelve|{_DIGIT_WORD})"
)
_UNIT = r"(?:(?:business|working|square) )?(?:\p{Ll}{2,}s|feet|people|men|ft|km|kg|lb|[KMG]B|ms)"
_SCALE = r"(?: (?:hundred|thousand|million|billion))?"
# An amount of money, a share, a version, or a number with its unit or the things that it counts.
QUANTITY = regex.compile(
    rf"(?<![\w.,:/–#-])(?:[$£€]\d+(?:[.,]\d+)*{_SCALE}|{_NUMBER}(?:%| percent| per cent)|\d+\.\d+\.\d+"
    rf"|{_NUMBER}{_SCALE} {_UNIT})(?![\w-])"
)
# Names that have no capital: a chat channel, a mail address, an option, a file, or an identifier in code.
CODE_NAME = regex.compile(
    r"(?<![\w./@#:=-])(?:#\p{Ll}[\w-]+|\p{Ll}[\w.-]*@[\w-]+(?:\.[\w-]+)+|--\p{Ll}[\w-]+"
    r"|\p{Ll}[\p{Ll}\d]+(?:_\w+|\.\p{Ll}\w+|\p{Lu}\w+)+)(?![\w/@-]|\.\w)"
)
# A short phrase in lower case that ends its clause, as in "was built of [steel]." or "served as [cook],".
CLOSING_PHRASE = regex.compile(
    r"(?<=\b(?:as|by|of|into|with|from|called|uses?)(?: an?| the| your| our| their)? |, the )"
    r"\p{Ll}[\p{Ll}-]{2,}(?: \p{Ll}[\p{Ll}-]{2,}){0,2}(?=[.,;](?!\S)|$)"
)
# How a sentence points back at its passage's subject: "In 1974, she ..." or "The film ...".
SUBJECT_PRONOUN = regex.compile(r"(?:[^,]{0,30}, )?(?P<pronoun>[Hh]e|[Ss]he|[Ii]t|The (?P<noun>\p{Ll}+))\b")


def name_spans(text: str) -> list[Span]:
    """Whole names, such as "Bank of New Zealand". They do not overlap."""
    spans: list[Span] = []
    for start, end in _runs(text):
        if spans and _TIGHT_JOINT.fullmatch(text, spans[-1][1], start):
            start = spans.pop()[0]
        spans.append((start, end))
    return spans


def inner_names(text: str) -> list[str]:
    """The names, less one at the very start, which may owe its capital to that place."""
    return [text[start:end] for start, end in name_spans(text) if start]


def name_variants(text: str) -> set[Span]:
    """Every way to cut or join the names: "Bank", "New Zealand", "Paris, Texas", "Apollo 11"."""
    runs = _runs(text)
    spans = set()
    for first, (start, end) in enumerate(runs):
        for last, (next_start, next_end) in enumerate(runs[first : first + 4]):
            if last and not _LOOSE_JOINT.fullmatch(text, end, next_start):
                break
            end = next_end
            spans.add((start, end))
            if number := _NUMBER_AFTER.match(text, end):
                spans.add((start, number.end()))
        if rank := _RANK.match(text, start, runs[first][1]):
            spans.add((rank.end(), runs[first][1]))
    return spans


def bare_title(title: str) -> str:
    """A title without its bracketed qualifier: "Dunkirk (2017 film)" gives "Dunkirk"."""
    return regex.sub(r"(?<=\S)\s+\([^()]*\)$", "", title)


def _runs(text: str) -> list[Span]:
    """Runs of capitalised words, less the stop words that open a sentence."""
    spans = []
    for match in _RUN.finditer(text):
        start, end = match.span()
        for word in match[0].split(" "):
            if fold(word) not in STOP_WORDS or (len(word) > 1 and word.isupper()):
                spans.append((start, end))
                break
            start += len(word) + 1
    return spans
