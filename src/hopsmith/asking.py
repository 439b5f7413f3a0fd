"""`ask`: one question for a given answer."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from hopsmith.chains.arrangement import holds, select
from hopsmith.chains.evidence import CONTEXT_WORDS, find_evidence
from hopsmith.corpus.collection import Documents, read_collection
from hopsmith.errors import InputError, NothingProducedError
from hopsmith.models.manifest import find_model
from hopsmith.records import Candidate, Chain, Passage, Question
from hopsmith.text.words import content_words
from hopsmith.writing import attempt

ANSWER_WORDS = 30
# Passages kept at each step outwards from the answer, before bridges are ranked.
_NEIGHBOURS = 25
_OPENINGS = ("What", "Which", "Who", "Where", "When", "How")


def ask(documents: Documents, *, answer: str, hops: int = 2, model: str | Path = "e2eqr") -> Question:
    """Write a question of `hops` passages that has this answer. Irrelevant documents are passed over."""
    answer = " ".join(answer.split())
    if not 0 < len(answer.split()) <= ANSWER_WORDS:
        raise InputError(f"The answer must have 1 to {ANSWER_WORDS} words.")
    if not 1 <= hops <= 4:
        raise InputError("hops must be from 1 to 4.")
    method = find_model(model)[1].method
    passages = read_collection(documents)
    holders = [passage for passage in passages if holds(passage, answer)]
    if not holders:
        raise NothingProducedError(f'No passage holds the answer "{answer}". Spell it as the documents do.')
    refused = Counter[str]()
    chains = select(answer, _nearby(holders, passages, hops), hops)
    if method == "nene" and len(chains) > 1:
        chains = _ranked(chains, model)
    for result in attempt(_candidates(chains), model, batch_size=4):
        if not result.fault:
            return result.question
        refused[result.fault] += 1
    cause = (
        f"Every try was refused: {'; '.join(refused)}." if refused else "No chain that long starts from it."
    )
    raise NothingProducedError(
        f'No {hops}-hop question has the answer "{answer}". {cause} '
        "Add related documents, or ask for fewer hops."
    )


def _ranked(chains: list[Chain], model: str | Path) -> list[Chain]:
    """The chains, led by those whose passages matter most to NENE's ranker."""
    from hopsmith.models.folder import load_writer  # slow to import, so bad input is refused first
    from hopsmith.models.nene import NENE

    writer = load_writer(model)
    assert isinstance(writer, NENE)
    passages = [hop.passages[0] for chain in chains for hop in chain]
    ranking = writer.ranker.rank(chains[0][0].target, passages)
    best = {unit.passage: chance for unit, chance in reversed(ranking.items())}
    return sorted(chains, key=lambda chain: -math.prod(best.get(hop.passages[0], 0) for hop in chain))


def _candidates(chains: Sequence[Chain]) -> Iterator[Candidate]:
    plain: list[Candidate] = []
    for chain in chains:
        # First the key sentences alone, as `generate` reads them; then with context.
        choices = (
            tuple(find_evidence(hop, hop.passages[0], context_words=words) for hop in chain)
            for words in (0, CONTEXT_WORDS)
        )
        plain += (Candidate(chain, evidence) for evidence in dict.fromkeys(choices))
    # The best chain is tried with other first words before weaker chains are.
    yield from plain[:2]
    yield from (replace(candidate, opening=word) for candidate in plain[:1] for word in _OPENINGS)
    yield from plain[2:]


def _nearby(holders: Sequence[Passage], passages: Sequence[Passage], hops: int) -> list[Passage]:
    """Some passages with the answer, and those that share the most rare words with them, step by step."""
    content = {passage: content_words(f"{passage.title} {passage.text}") for passage in passages}
    counts = Counter(word for words in content.values() for word in words)
    chosen = list(holders[:_NEIGHBOURS])
    for _ in range(hops - 1):
        known = frozenset().union(*(content[passage] for passage in chosen))
        weight = {word: 1 / math.sqrt(counts[word]) for word in known}
        # A word in the title counts four times: that passage is likely to describe the thing.
        scores = {
            passage: math.fsum(weight[word] for word in words & known)
            + 3 * math.fsum(weight[word] for word in content_words(passage.title) & known)
            for passage, words in content.items()
            if passage not in chosen
        }
        chosen += sorted(scores, key=scores.__getitem__, reverse=True)[:_NEIGHBOURS]
    return chosen
