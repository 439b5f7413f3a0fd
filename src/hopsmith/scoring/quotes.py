"""Whether retrieved texts hold a sentence of the evidence, however they are cut, spaced or marked up."""

import re
import string
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hopsmith.records import Passage, Span
from hopsmith.scoring.facts import Statement, Term, name, stretch
from hopsmith.scoring.letters import Letters, letters

# So many letters on one side of a sentence show that it stands in its own passage.
_NEIGHBOURS = 16
# The name of a column, which a passage repeats in each row of a table: "Ship: Tern; Built: 1910."
_LABEL = re.compile(r"(?:^|; )[^:;\n]{1,40}: ", re.MULTILINE)


@dataclass(frozen=True)
class Quote:
    """A sentence, with ranges counted in its letters."""

    run: str
    # The part that states the fact.
    core: Span
    before: str
    after: str
    # What the passage is about, where the sentence does not say: "It opened in 1968" could be anywhere.
    subject: Term | None

    def rank(self, texts: Sequence[Passage]) -> int | None:
        """How many of the texts it takes to cover the core, and at least half of the sentence."""
        covered: set[int] = set()
        for rank, text in enumerate(texts, 1):
            for piece in self._pieces(text):
                covered.update(range(*piece))
                if 2 * len(covered) >= len(self.run) and covered.issuperset(range(*self.core)):
                    return rank
        return None

    def _pieces(self, passage: Passage) -> Iterator[Span]:
        text, size = letters(passage.text), len(self.run)
        for at in text.find(self.run):
            if not self.subject or self._fits(text, at) or _names(passage, self.subject):
                yield 0, size
        for at in self._overhangs(text.run):
            if self._fits(text, at):
                yield max(-at, 0), min(len(text.run) - at, size)

    def _overhangs(self, text: str) -> Iterator[int]:
        """Where the sentence starts in a text that has only its start, its end (below 0) or its middle."""
        if not text or not self.run:
            return
        at = max(len(text) - len(self.run), -1)
        while (at := text.find(self.run[0], at + 1)) >= 0:
            if self.run.startswith(text[at:]):
                yield at
        at = 0
        while (at := self.run.find(text[0], at + 1)) >= 0:
            if text.startswith(self.run[at : at + len(text)]):
                yield -at

    def _fits(self, text: Letters, at: int) -> bool:
        """Whether the text goes on as the passage does on one side, or has no side to compare."""
        sides = [
            (self.before[::-1], text.run[max(at - _NEIGHBOURS, 0) : max(at, 0)][::-1]),
            (self.after, text.run[at + len(self.run) :][:_NEIGHBOURS]),
        ]
        # A list's numbers stand between its items, and are not in the passage.
        bare = [[side.lstrip(string.digits) for side in pair] for pair in sides]
        agreed = [ours[: len(theirs)] == theirs[: len(ours)] for ours, theirs in bare if ours and theirs]
        return any(agreed) or not agreed


def quotes(passage: Passage, fact: Statement) -> list[list[Quote]]:
    """Each sentence that the fact takes, in the forms that a document may have it."""
    found = []
    for start, end in fact.sentences:
        forms = [[passage.text[:start], passage.text[start:end], passage.text[end:]]]
        if len(_LABEL.findall(forms[0][1])) > 1:
            forms.append([_LABEL.sub(" ", part) for part in forms[0]])
        found.append([_quote(*map(letters, form), fact=fact, title=passage.title) for form in forms])
    return found


def _quote(*parts: Letters, fact: Statement, title: str) -> Quote:
    before, sentence, after = parts
    present = [term for term in fact.terms if term.places(sentence.words)]
    first, last = stretch(sentence.words, present) or (0, len(sentence.words))
    stands_alone = bool(fact.names) and {fact.answer, *fact.names} <= set(present)
    return Quote(
        run=sentence.run,
        core=(sentence.edges[first], sentence.edges[last]),
        before=before.run[-_NEIGHBOURS:],
        after=after.run[:_NEIGHBOURS],
        subject=None if stands_alone else name(title),
    )


def _names(passage: Passage, subject: Term) -> bool:
    """A known title says what a text is about. Any other text need only mention its subject."""
    return bool(subject.places(letters(passage.title or passage.text).words))
