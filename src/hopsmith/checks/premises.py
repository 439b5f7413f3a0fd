"""Cutting passages down to what bears on a question, when no ladder says which sentences do."""

from collections.abc import Iterable
from dataclasses import replace

from hopsmith.chains.evidence import quote
from hopsmith.records import Claim, Passage, Span
from hopsmith.text.phrases import name_spans
from hopsmith.text.sentences import sentence_spans
from hopsmith.text.words import mentions, stems

# The words that are kept of each passage. A sentence that is needed may pass this.
PASSAGE_WORDS = 70
# The words of all the passages together, which the verifier has room for.
_ALL_WORDS = 280
# What the answer is worth, in words of the question.
_ANSWER_WEIGHT = 6


def relevant(claim: Claim, *, most_words: int = PASSAGE_WORDS) -> Claim:
    """The claim with each passage cut to the sentences that have the answer, its words and the links."""
    names, asked = [_names(passage) for passage in claim.passages], stems(claim.question)
    most_words = min(most_words, _ALL_WORDS // len(names))
    passages = (
        _cut(passage, asked, claim.answer, frozenset().union(*names[:at], *names[at + 1 :]), most_words)
        for at, passage in enumerate(claim.passages)
    )
    return replace(claim, passages=tuple(passages))


def passage_stems(passages: Iterable[Passage]) -> frozenset[str]:
    return stems(" ".join(f"{passage.place} {passage.text}" for passage in passages))


def _names(passage: Passage) -> frozenset[str]:
    return stems(" ".join([passage.title, *(passage.text[a:b] for a, b in name_spans(passage.text))]))


def _cut(
    passage: Passage, asked: frozenset[str], answer: str, linking: frozenset[str], most_words: int
) -> Passage:
    left = {span: passage.text[slice(*span)] for span in sentence_spans(passage.text)}
    chosen: list[Span] = []
    size, seen, has_answer = 0, stems(passage.title), False

    def gain(text: str) -> float:
        found = stems(text)
        new = found - seen
        is_first_answer = not has_answer and mentions(text, answer)
        # Words that were seen count a little, since a fact may be stated where its subject is named again.
        return (
            _ANSWER_WEIGHT * is_first_answer + len(new & asked) + len(new & linking) + len(found & asked) / 4
        )

    while left:
        span = max(left, key=lambda span: gain(left[span]) + (span[0] == 0) / 2)
        text = left.pop(span)
        length = len(text.split())
        if not chosen or size + length <= most_words or (size < most_words and gain(text) >= 2):
            chosen.append(span)
            size, seen, has_answer = size + length, seen | stems(text), has_answer or mentions(text, answer)
    return quote(passage, sorted(chosen))
