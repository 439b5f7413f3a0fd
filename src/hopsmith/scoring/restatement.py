"""Whether another sentence states a step's fact. In doubt, it does not."""

import re
from collections.abc import Iterator

from hopsmith.records import Passage, Span, Step
from hopsmith.scoring.facts import Statement, Words, roots, stretch
from hopsmith.scoring.letters import WORD, letters, unmarked
from hopsmith.text.phrases import SUBJECT_PRONOUN, bare_title, name_spans
from hopsmith.text.sentences import sentence_spans
from hopsmith.text.words import ARTICLES, fold

# "t" is what is left of "n't".
_DENIALS = frozenset({"not", "t", "no", "never", "neither", "nor", "cannot", "without"})
_DOUBTS = frozenset({"if", "whether", "unless", "might", "could", "would", "almost", "falsely", "wrongly"})
# Small words that change a fact when they stand inside it: "born before 1950".
_TURNS = frozenset({"before", "after", "until", "since", "over", "under", "against", "than", "like", "or"})
_ASIDE = re.compile(r", (?:an?|the|who|which) [^,]{1,100},| \([^()]{1,100}\)")
# A heading or a table's row ends with its line, whatever its punctuation.
_BLOCKS = re.compile(r"\n\s*\n|\n(?=[|*-] )|^#+ .*$", re.MULTILINE)


def restates(other: Passage, step: Step, fact: Statement) -> bool:
    text, title = letters(other.text), letters(other.title)
    if not fact.relation or not fact.names:
        return False
    for term in (fact.answer, *fact.names):
        if not any("".join(words) in run for words in term.spellings for run in (text.run, title.run)):
            return False
    evidence = letters(" ".join(step.passage.text[start:end] for start, end in fact.sentences)).words
    known = (*evidence, *letters(f"{step.sub_question} {step.passage.title}").words)
    known += tuple(word for words in fact.answer.spellings for word in words)
    return any(_states(sentence, fact, evidence, known) for sentence in _readings(other))


def _readings(passage: Passage) -> Iterator[str]:
    """Each sentence, also without its asides, and with the title in place of an opening pronoun."""
    for block in _BLOCKS.split(unmarked(passage.text)):
        text = " ".join(block.split())
        for start, end in sentence_spans(text):
            forms = [text[start:end]]
            if passage.title and (match := SUBJECT_PRONOUN.match(forms[0])):
                forms.append(bare_title(passage.title) + forms[0][match.end() :])
            yield from {*forms, *(_ASIDE.sub("", form) for form in forms)}


def _states(sentence: str, fact: Statement, evidence: Words, known: Words) -> bool:
    found = list(WORD.finditer(sentence))
    words = tuple(fold(match[0]) for match in found)
    span = stretch(words, fact.terms)
    if not span or sentence.endswith("?"):
        return False
    # The whole of a longer name counts: "Port Ansgar Museum" is not "Port Ansgar".
    start, end = found[span[0]].start(), found[span[1] - 1].end()
    for first, last in name_spans(sentence):
        if first < end and start < last:
            start, end = min(start, first), max(end, last)
    inside = letters(sentence[start:end]).words
    return (
        roots(inside) <= roots(known)
        and _TURNS.intersection(inside) | _DOUBTS.intersection(words) <= set(known)
        and _DENIALS.isdisjoint(words) == _DENIALS.isdisjoint(evidence)
        and not _is_about_another(words, span)
        and not _is_reversed(words, evidence, fact)
    )


def _is_about_another(words: Words, span: Span) -> bool:
    """As "the son of Rooke founded it" and "it was founded by Rooke's son" are."""
    before = [word for word in words[: span[0]] if word not in ARTICLES]
    return before[-1:] == ["of"] or words[span[1] : span[1] + 1] == ("s",)


def _is_reversed(words: Words, evidence: Words, fact: Statement) -> bool:
    """Whether the answer is on the other side of the same word: "A bought B" against "A was bought by B"."""
    ours, theirs = _sides(evidence, fact), _sides(words, fact)
    return any(ours[word] != theirs[word] for word in ours.keys() & theirs.keys())


def _sides(words: Words, fact: Statement) -> dict[str, bool]:
    answers = fact.answer.places(words)
    return {
        words[at]: (answers[0][0] < at) != (words[at + 1 : at + 2] in (("by",), ("of",)))
        for term in (fact.relation if answers else ())
        for at, _ in term.places(words)
    }
