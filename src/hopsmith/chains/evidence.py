"""Choosing the sentences of a passage that a step reads."""

from collections.abc import Sequence
from dataclasses import replace

from hopsmith.records import Candidate, Chain, Hop, Passage, Span
from hopsmith.text.sentences import sentence_spans
from hopsmith.text.words import content_words, mentions

# Further sentences are added while the evidence stays within this many words.
CONTEXT_WORDS = 55


def find_evidence(
    hop: Hop, passage: Passage, *, question: str = "", context_words: int = CONTEXT_WORDS
) -> tuple[Span, ...]:
    """The sentences that mention the hop's target and bridges, then opening sentences as context.

    Training passes the gold `question`, so that the model is not taught to write what it cannot see.
    """
    spans = sentence_spans(passage.text)
    if not spans:
        return ()
    sentences = [passage.text[start:end] for start, end in spans]
    phrases = [phrase for phrase in (hop.mention, *hop.bridges) if phrase]
    held = [{phrase for phrase in phrases if mentions(sentence, phrase)} for sentence in sentences]
    chosen: set[int] = set()
    for phrase in phrases:
        if not any(phrase in held[at] for at in chosen):
            # A phrase that no sentence has is in the title, and the first sentence stands for it.
            chosen.add(max(range(len(spans)), key=lambda at: phrase in held[at] and len(held[at])))
    unseen = content_words(question) - content_words(
        " ".join([passage.title, *(sentences[at] for at in chosen)])
    )
    gains = [len(unseen & content_words(sentence)) for sentence in sentences]
    if max(gains) >= 2 or not chosen:
        chosen.add(gains.index(max(gains)))
    for at in range(len(spans)):
        if sum(len(sentences[index].split()) for index in chosen | {at}) > context_words:
            break
        chosen.add(at)
    return tuple(spans[at] for at in sorted(chosen))


def quote(passage: Passage, evidence: Sequence[Span]) -> Passage:
    return replace(passage, text=" ".join(passage.text[start:end] for start, end in evidence))


def as_read(candidate: Candidate) -> Chain:
    """The chain with each passage cut down to the candidate's evidence."""
    return tuple(
        replace(hop, passages=(quote(hop.passages[0], evidence),))
        for hop, evidence in zip(candidate.chain, candidate.evidence, strict=True)
    )


def focus(chain: Chain, *, question: str = "") -> Chain:
    """The chain with each passage cut down to its evidence."""
    return tuple(
        replace(
            hop,
            passages=tuple(
                quote(passage, find_evidence(hop, passage, question=question)) for passage in hop.passages
            ),
        )
        for hop in chain
    )
