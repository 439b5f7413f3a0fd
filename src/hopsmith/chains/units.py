"""Passages cut into the units that NENE ranks, with signals that do not depend on their order."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from hopsmith.chains.arrangement import canonical, holders
from hopsmith.chains.bridges import rank_bridges
from hopsmith.chains.mentions import index_mentions
from hopsmith.records import Passage, Span, Unit
from hopsmith.text.phrases import bare_title
from hopsmith.text.sentences import sentence_spans
from hopsmith.text.words import content_words, mentions

# A longer sentence, or a longer word, is cut into several units, so that each fits the ranker's window.
_PIECE = re.compile(r"\S{1,60}(?:\s+\S{1,60}){0,69}")
# The score of a passage that no bridge joins to the answer.
_NO_LINK = -10.0
# What a sentence may mention. Each gives two signals: that it does, and that it is its passage's first to.
_MENTIONS = ("answer", "bridge", "other title")
SIGNALS = (
    *_MENTIONS,
    *(f"first {name}" for name in _MENTIONS),
    *("first", "second", "position", "length", "shared words"),
    *("sentences", "passages", "holders", "holds answer", "title has answer", "title has bridge"),
    *("link", "link against best", "best link", "cited", "cited by holder", "cites holder"),
)


def split_units(answer: str, passages: Iterable[Passage]) -> list[Unit]:
    """Every sentence, in an order that depends on the passages' content alone."""
    ordered = canonical(passages)
    holding = holders(answer, ordered)
    links = _links(answer, ordered, holding)
    best = max((score for score, _ in links.values()), default=_NO_LINK)
    units: list[Unit] = []
    for passage in ordered:
        score, bridge = links[passage]
        others = [other for other in ordered if other is not passage]
        signals = _passage_signals(answer, passage, others, holding) | {
            "title has bridge": mentions(passage.title, bridge),
            "link": score / 4,
            "link against best": max(score - best, -6) / 3,
            "best link": score == best > _NO_LINK,
        }
        units += (
            Unit(passage, span, signals | own)
            for span, own in _sentence_signals(answer, bridge, passage, others)
        )
    return units


def _links(
    answer: str, passages: Sequence[Passage], holding: Sequence[Passage]
) -> dict[Passage, tuple[float, str]]:
    """Each passage's best bridge to or from one that holds the answer: its score, and its spelling there."""
    links = dict.fromkeys(passages, (_NO_LINK, ""))
    for holder in holding:
        for other in passages:
            for bridge in () if other is holder else rank_bridges(holder, answer, other)[:1]:
                links[holder] = max(links[holder], (bridge.score, bridge.phrase))
                links[other] = max(links[other], (bridge.score, bridge.mention))
    return links


def _passage_signals(
    answer: str, passage: Passage, others: Sequence[Passage], holding: Sequence[Passage]
) -> dict[str, float]:
    citing = [other for other in others if _cites(other.text, passage)]
    return {
        "sentences": math.log1p(len(sentence_spans(passage.text))) - 1,
        "passages": math.log1p(len(others)) - 1,
        "holders": math.log1p(len(holding)),
        "holds answer": passage in holding,
        "title has answer": mentions(passage.title, answer),
        "cited": math.log1p(len(citing)),
        "cited by holder": any(other in holding for other in citing),
        "cites holder": any(_cites(passage.text, other) for other in others if other in holding),
    }


def _sentence_signals(
    answer: str, bridge: str, passage: Passage, others: Sequence[Passage]
) -> Iterator[tuple[Span, dict[str, float]]]:
    earlier = Counter[str]()
    spans = (
        piece.span()
        for span in sentence_spans(passage.text)
        for piece in _PIECE.finditer(passage.text, *span)
    )
    for at, span in enumerate(spans):
        text = passage.text[slice(*span)]
        content = content_words(text)
        found = [mentions(text, answer), mentions(text, bridge), any(_cites(text, other) for other in others)]
        signals: dict[str, float] = {
            "first": at == 0,
            "second": at == 1,
            "position": math.log1p(at),
            "length": math.log1p(len(content)) - 2,
            "shared words": math.log1p(
                max((len(content & index_mentions(other).content) for other in others), default=0)
            ),
        }
        for name, is_found in zip(_MENTIONS, found, strict=True):
            signals |= {name: is_found, f"first {name}": is_found and not earlier[name]}
            earlier[name] += is_found
        yield span, signals


def _cites(text: str, passage: Passage) -> bool:
    return mentions(text, bare_title(passage.title))
