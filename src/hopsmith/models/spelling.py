"""Stand-ins for words that a tokenizer cannot spell.

T5 has no token for "Ł", "{" or "<". The model reads "Lódz" where the text has "Łódź", and
the word is put back in whatever it writes.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable

from anyascii import anyascii


class Spelling:
    """A reversible respelling of one example's texts."""

    def __init__(self, texts: Iterable[str], can_spell: Callable[[str], bool]) -> None:
        source = " ".join(texts)
        missing = {char for char in set(source) if not char.isspace() and not can_spell(char)}
        if "<" in missing:
            missing.add(">")  # or "Queue<Job>" would be two words, and could lose the second
        self._stand_ins: dict[str, str] = {}
        self._word = re.compile(rf"[\w{re.escape(''.join(sorted(missing)))}]+")
        for word in dict.fromkeys(self._word.findall(source) if missing else ()):
            if missing.isdisjoint(word):
                continue
            stand_in = "".join(_nearest(char, can_spell) if char in missing else char for char in word)
            while _whole(stand_in).search(source) or stand_in in self._stand_ins.values():
                stand_in += "x"
            self._stand_ins[word] = stand_in

    def hide(self, text: str) -> str:
        spaced = " ".join(text.split())
        return self._word.sub(lambda match: self._stand_ins.get(match[0], match[0]), spaced)

    def restore(self, text: str) -> str:
        if not self._stand_ins:
            return text
        originals = {stand_in: word for word, stand_in in self._stand_ins.items()}
        return _whole(*sorted(originals, key=len, reverse=True)).sub(lambda match: originals[match[0]], text)


def _nearest(char: str, can_spell: Callable[[str], bool]) -> str:
    if unicodedata.category(char) in ("Mn", "Cf"):
        return ""
    nearest = anyascii(char)
    is_usable = nearest.strip() == nearest not in ("", char) and all(map(can_spell, nearest))
    return nearest if is_usable else "x"


def _whole(*phrases: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, phrases))})(?!\w)")
