"""An answer against the right ones, by SQuAD's measures and by containment."""

import re
import string
from collections import Counter
from collections.abc import Sequence

from hopsmith.scoring.facts import name
from hopsmith.scoring.letters import letters

_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)
_ARTICLE = re.compile(r"\b(?:a|an|the)\b")


def answer_scores(answer: str, right: Sequence[str]) -> dict[str, float]:
    """Each score from 0 to 1, against the right answer that suits it best. A blank answer scores 0."""
    given, golds = _normalised(answer), list(map(_normalised, right))
    exact = bool(answer.strip()) and given in golds
    contains = any(letters(answer).holds("".join(words)) for words in name(*right).spellings)
    return {
        "em": float(exact),
        "f1": max(float(exact), *(_f1(given, gold) for gold in golds)),
        "contains": float(exact or contains),
    }


def _normalised(text: str) -> list[str]:
    return _ARTICLE.sub(" ", text.lower().translate(_NO_PUNCTUATION)).split()


def _f1(given: Sequence[str], gold: Sequence[str]) -> float:
    return 2 * (Counter(given) & Counter(gold)).total() / max(len(given) + len(gold), 1)
