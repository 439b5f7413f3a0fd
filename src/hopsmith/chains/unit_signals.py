"""What a pool of passages shows of each sentence's part in a question with a given answer."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from hopsmith.chains.arrangement import holders
from hopsmith.chains.bridges import rank_bridges
from hopsmith.chains.network import Features
from hopsmith.records import Passage, Unit
from hopsmith.text.phrases import bare_title
from hopsmith.text.words import mentions, overlap, stems

# The score that the bridges of a pool must beat to be more likely than no link at all.
_NO_LINK = -3.0
_BRIDGES_PER_LINK = 4
# The priors were fitted on pools of up to this many passages. A larger pool is told as one of this size.
_LARGEST_POOL = 10


class _Text:
    """A passage's sentences, and the stems of its parts."""

    def __init__(self, passage: Passage, units: Sequence[Unit]) -> None:
        self.passage = passage
        self.sentences = [unit.text for unit in units]
        self.name = bare_title(passage.title)
        self.title = stems(self.name)
        self.stems = [stems(sentence) for sentence in self.sentences]
        self.all = stems(passage.title).union(*self.stems)
        self.lead = self.stems[0] - self.title

    def cites(self, other: "_Text") -> bool:
        return mentions(self.passage.text, other.name)


@dataclass(frozen=True)
class _End:
    """One end of a bridge from a passage that holds the answer, with its share of the pool's bridges."""

    side: str
    phrase: str
    partner: _Text
    score: float
    chance: float


def unit_signals(answer: str, units: Sequence[Unit]) -> list[Features]:
    """A row for each unit. The units of one passage must stand together, in its order."""
    texts = [_Text(passage, list(own)) for passage, own in groupby(units, lambda unit: unit.passage)]
    pool = _Pool(answer, texts)
    return [
        signals | own
        for text, signals in zip(texts, _against_rivals(list(map(pool.passage_signals, texts))), strict=True)
        for own in _against_rivals(_with_firsts(pool.sentence_signals(text)))
    ]


class _Pool:
    def __init__(self, answer: str, texts: Sequence[_Text]) -> None:
        self.answer, self.texts, self.wanted = answer, texts, stems(answer)
        holding = holders(answer, [text.passage for text in texts])
        self.holders = [text for text in texts if text.passage in holding]
        self.counts = Counter(stem for text in texts for stem in text.all)
        self.others = max(len(texts) - 1, 1)
        links = [
            (holder, other, bridge)
            for holder in self.holders
            for other in texts
            if other is not holder
            for bridge in rank_bridges(holder.passage, answer, other.passage)[:_BRIDGES_PER_LINK]
        ]
        total = math.fsum([math.exp(_NO_LINK), *(math.exp(bridge.score) for *_, bridge in links)])
        self.unlinked = math.exp(_NO_LINK) / total
        self.ends: dict[_Text, list[_End]] = defaultdict(list)
        for holder, other, bridge in links:
            chance = math.exp(bridge.score) / total
            self.ends[holder].append(_End("root", bridge.phrase, other, bridge.score, chance))
            self.ends[other].append(_End("leaf", bridge.mention, holder, bridge.score, chance))

    def partners(self, text: _Text) -> dict[_Text, float]:
        """Each other passage's chance of standing in a question with this one."""
        weights = {other: 1e-6 for other in self.texts if other is not text}
        for end in self.ends[text]:
            weights[end.partner] += end.chance
        total = math.fsum(weights.values())
        return {other: weight / total for other, weight in weights.items()}

    def passage_signals(self, text: _Text) -> Features:
        partners, ends = self.partners(text), self.ends[text]
        # The two things of a comparison open alike, and one of them is the answer.
        likeness = {other: overlap(text.lead, other.lead) for other in partners}
        return {
            "always": 1,
            "passages": math.log(min(len(self.texts), _LARGEST_POOL)) - 1,
            "holders": math.log1p(min(len(self.holders), _LARGEST_POOL)),
            "unlinked": self.unlinked,
            "sentences": math.log1p(len(text.sentences)) - 1,
            "holds answer": text in self.holders,
            "title has answer": mentions(text.passage.title, self.answer),
            "title is answer": overlap(text.title, self.wanted),
            "link": max([-10, *(end.score for end in ends)]) / 4,
            **{side: sum(end.chance for end in ends if end.side == side) for side in ("root", "leaf")},
            "cited": math.log1p(min(sum(other.cites(text) for other in partners), _LARGEST_POOL)),
            "cited by holder": any(other.cites(text) for other in partners if other in self.holders),
            "cites holder": any(text.cites(other) for other in partners if other in self.holders),
            "cited by partner": sum(share for other, share in partners.items() if other.cites(text)),
            "cites partner": sum(share for other, share in partners.items() if text.cites(other)),
            "partner holds": sum(share for other, share in partners.items() if other in self.holders),
            "like the answer": 3
            * max((like * overlap(other.title, self.wanted) for other, like in likeness.items()), default=0),
            "like another": 2 * max(likeness.values(), default=0),
            "title spread": sum(_share(text.title, other.all) for other in partners) / self.others,
            "central": self.centrality(text.all),
        }

    def sentence_signals(self, text: _Text) -> Iterator[Features]:
        partners, known = self.partners(text), text.title
        for at, (sentence, own) in enumerate(zip(text.sentences, text.stems, strict=True)):
            new, known = own - known, known | own
            yield {
                "first": at == 0,
                "position": math.log1p(at),
                "length": math.log1p(len(own)) - 2,
                "answer": mentions(sentence, self.answer),
                "answer words": _share(self.wanted, own),
                **{
                    f"{side} bridge": sum(
                        end.chance
                        for end in self.ends[text]
                        if end.side == side and mentions(sentence, end.phrase)
                    )
                    for side in ("root", "leaf")
                },
                "partner title": sum(
                    share * _share(other.title - text.title, own) for other, share in partners.items()
                ),
                "new partner words": math.log1p(
                    sum(share * len(new & other.all) for other, share in partners.items())
                ),
                "new central words": self.centrality(new),
            }

    def centrality(self, found: frozenset[str]) -> float:
        """How much of what the pool's passages have in common is among these stems."""
        return math.log1p(sum((self.counts[stem] - 1) ** 2 for stem in found) / self.others**2)


def _share(wanted: frozenset[str], found: frozenset[str]) -> float:
    return len(wanted & found) / max(len(wanted), 1)


def _with_firsts(rows: Iterator[Features]) -> list[Features]:
    """Add how much of each mention is new: a question tends to draw on the first sentence that has it."""
    earlier = dict.fromkeys(("answer", "root bridge", "leaf bridge", "partner title"), 0.0)
    marked = []
    for row in rows:
        marked.append(row | {f"first {name}": max(row[name] - most, 0) for name, most in earlier.items()})
        earlier = {name: max(row[name], most) for name, most in earlier.items()}
    return marked


def _against_rivals(rows: Sequence[Features]) -> list[Features]:
    """Add how far a row is behind the best, for the signals that mean most in comparison."""
    names = ("link", "central", "title spread", "title is answer", "answer words", "new partner words")
    best = {name: max(row[name] for row in rows) for name in names if rows and name in rows[0]}
    return [row | {f"{name} gap": max(row[name] - top, -2) for name, top in best.items()} for row in rows]
