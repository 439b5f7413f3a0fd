"""A question must not give away its answer, or a bridge that it should describe."""

from collections.abc import Sequence

from hopsmith.records import Chain
from hopsmith.text.words import STOP_WORDS, WORD, fold, mentions, stems


def find_fault(chain: Chain, ladder: Sequence[str]) -> str | None:
    for at, question in enumerate(ladder):
        if _spells(question, chain[0].target):
            return "names the answer"
        replaced = [name for hop in chain[1 : at + 1] for name in (hop.target, hop.mention)]
        if any(_spells(question, name) or _has_surname(question, name) for name in replaced):
            return "names a bridge"
    return None


def _spells(question: str, phrase: str) -> bool:
    """Whether the phrase is there: as it is, inside a longer word, or in another form or order."""
    is_inside = len(phrase) > 2 and fold(phrase) in fold(question)
    return (
        mentions(question, phrase) or is_inside or (bool(stems(phrase)) and stems(phrase) <= stems(question))
    )


def _has_surname(question: str, name: str) -> bool:
    last = WORD.findall(name)[-1:]
    return any(
        word.istitle() and fold(word) not in STOP_WORDS and word in WORD.findall(question) for word in last
    )
