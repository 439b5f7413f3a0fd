"""`ask`: one question for a given answer."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from hopsmith.chains.arrangement import holds, select
from hopsmith.chains.evidence import CONTEXT_WORDS, find_evidence
from hopsmith.chains.units import Ranking, leaders, prior_ranking, ranked_evidence, split_units
from hopsmith.corpus.collection import Documents, read_collection
from hopsmith.corpus.search import Index
from hopsmith.errors import InputError, NothingProducedError
from hopsmith.models.manifest import find_model
from hopsmith.records import Candidate, Chain, Passage, Question
from hopsmith.text.words import content_words
from hopsmith.writing import attempt

ANSWER_WORDS = 30
# Passages kept at each step outwards from the answer, before bridges are ranked.
_NEIGHBOURS = 25
# Candidates are tried in batches of these sizes, and then no more. The first often passes.
_BATCHES = (1, 3, 4, 8)
# The checks seldom notice a first word that does not suit the answer, so these suit any answer.
_OPENINGS = ("Which", "What", "At which", "In which")


def ask(documents: Documents, *, answer: str, hops: int = 2, model: str | Path = "e2eqr") -> Question:
    """Write a question of `hops` passages that has this answer. Irrelevant documents are passed over."""
    answer = " ".join(answer.split())
    if not 0 < len(answer.split()) <= ANSWER_WORDS:
        raise InputError(f"The answer must have 1 to {ANSWER_WORDS} words.")
    if not 1 <= hops <= 4:
        raise InputError("hops must be from 1 to 4.")
    find_model(model)
    passages = read_collection(documents)
    holders = [passage for passage in passages if holds(passage, answer)]
    if not holders:
        raise NothingProducedError(f'No passage holds the answer "{answer}". Spell it as the documents do.')
    refused = Counter[str]()
    chains = select(answer, _nearby(holders, passages, hops), hops)
    candidates = _candidates(chains, _ranking(chains, model)) if chains else ()
    for _, result in attempt(candidates, model, Index(passages), sizes=_BATCHES, strict=False):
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


def _ranking(chains: Sequence[Chain], model: str | Path) -> Ranking:
    """What NENE's ranker makes of the chains' sentences. Any other model has only their priors."""
    from hopsmith.models.folder import load_writer  # slow to import, so bad input is refused first
    from hopsmith.models.nene import NENE

    answer, writer = chains[0][0].target, load_writer(model)
    units = split_units(answer, [hop.passages[0] for chain in chains for hop in chain])
    return writer.ranker.rank_units(answer, units) if isinstance(writer, NENE) else prior_ranking(units)


def _candidates(chains: Sequence[Chain], ranking: Ranking) -> Iterator[Candidate]:
    """Chains whose passages matter most come first: with key sentences, the ranker's, then openings."""
    best = {passage: ranking[unit] for passage, unit in leaders(ranking).items()}
    ordered = sorted(chains, key=lambda chain: -math.prod(best.get(hop.passages[0], 0) for hop in chain))
    plain = (candidate for chain in ordered for candidate in _readings(chain, ranking))
    first = list(islice(plain, 4))
    yield from first
    # The best chain is tried with other first words before weaker chains are.
    yield from (replace(first[0], opening=word) for word in _OPENINGS)
    yield from plain


def _readings(chain: Chain, ranking: Ranking) -> list[Candidate]:
    key, wide = (
        tuple(find_evidence(hop, hop.passages[0], context_words=words) for hop in chain)
        for words in (0, CONTEXT_WORDS)
    )
    choices = key, ranked_evidence(Candidate(chain, key), ranking), wide
    return [Candidate(chain, evidence) for evidence in dict.fromkeys(choices)]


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
