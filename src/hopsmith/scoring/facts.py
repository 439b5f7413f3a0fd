"""The fact that a step needs from its passage: an answer, the names around it, and their relation."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from hopsmith.records import Span, Step
from hopsmith.scoring.letters import letters
from hopsmith.text.phrases import bare_title, name_spans
from hopsmith.text.sentences import sentence_spans
from hopsmith.text.words import ARTICLES, STOP_WORDS, stem

Words = tuple[str, ...]

# The words that only say what kind of thing is asked for: "Which [war film] did", "is the [company] that".
_KIND = re.compile(r"(?:Who or what is (?:the|an?)|(?:\w+ )?(?:[Ww]hich|[Ww]hat))((?: [a-z\d][\w-]*)+)")


@dataclass(frozen=True)
class Term:
    """A name in any of its spellings, or a word in any of its forms."""

    spellings: tuple[Words, ...] = ()
    root: str = ""

    def places(self, words: Words) -> list[Span]:
        if self.root:
            return [(at, at + 1) for at, word in enumerate(words) if stem(word) == self.root]
        return [
            (at, at + len(spelling))
            for spelling in self.spellings
            if spelling[0] in words
            for at in range(len(words))
            if words[at : at + len(spelling)] == spelling
        ]


@dataclass(frozen=True)
class Statement:
    answer: Term
    names: tuple[Term, ...]
    relation: tuple[Term, ...]
    # The sentences of the evidence that it takes, as ranges in the passage.
    sentences: tuple[Span, ...]

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.answer, *self.names, *self.relation


def name(*spellings: str) -> Term:
    found = (letters(bare_title(spelling)).words for spelling in spellings)
    return Term(tuple(words[words[0] in ARTICLES and len(words) > 1 :] for words in found if words))


def statement(step: Step, aliases: Iterable[str] = ()) -> Statement:
    text, question = step.passage.text, step.sub_question
    sentences = {
        (start + begin, start + end): letters(text[start + begin : start + end]).words
        for start, stop in step.evidence or [(0, len(text))]
        for begin, end in sentence_spans(text[start:stop])
    }
    spellings = [*step.bridges, *(question[start:end] for start, end in name_spans(question))]
    answer, names = name(step.sub_answer, *aliases), tuple(dict.fromkeys(map(name, spellings)))
    named = roots(word for term in (answer, *names) for words in term.spellings for word in words)
    asked = roots(letters(question).words) - named
    specific = asked - _kind(question)
    stated = roots(word for words in sentences.values() for word in words)
    relation = tuple(Term(root=root) for root in sorted(specific & stated or specific or asked))
    needed = _needed(sentences, answer, [*names, *relation], letters(step.passage.place).words)
    return Statement(answer, names, relation, needed)


def roots(words: Iterable[str]) -> set[str]:
    return {stem(word) for word in words if word not in STOP_WORDS}


def stretch(words: Words, terms: Collection[Term]) -> Span | None:
    """The shortest run of words that has every term."""
    marks = sorted((*place, at) for at, term in enumerate(terms) for place in term.places(words))
    runs, first, held = [], 0, Counter[int]()
    for last, (_, _, term) in enumerate(marks):
        held[term] += 1
        while held[marks[first][2]] > 1:
            held[marks[first][2]] -= 1
            first += 1
        if len(held) == len(terms):
            runs.append((marks[first][0], max(end for _, end, _ in marks[first : last + 1])))
    return min(runs, key=lambda run: run[1] - run[0], default=None)


def _kind(question: str) -> set[str]:
    match, kind = _KIND.match(question), []
    for word in letters(match[1]).words if match else ():
        if word in STOP_WORDS or word.endswith("ed"):
            break
        kind.append(word)
    return roots(kind)


def _needed(
    sentences: dict[Span, Words], answer: Term, others: Sequence[Term], title: Words
) -> tuple[Span, ...]:
    """Evidence may have further sentences as context. These few hold the terms that the title lacks."""
    if not any(map(answer.places, [title, *sentences.values()])):
        return tuple(sentences)
    missing = {term for term in others if not term.places(title)}
    missing |= set() if missing and answer.places(title) else {answer}
    held = {span: {term for term in missing if term.places(words)} for span, words in sentences.items()}
    chosen = []
    while useful := [span for span in held if held[span] & missing]:
        chosen.append(max(useful, key=lambda span: len(held[span] & missing)))
        missing -= held[chosen[-1]]
    return tuple(chosen or sentences)
