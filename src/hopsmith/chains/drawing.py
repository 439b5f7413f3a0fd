"""Drawing chains from the graph, as a seeded sequence that depends on the passages' content alone."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from hopsmith.chains.arrangement import holds
from hopsmith.chains.graph import Graph, Occurrence
from hopsmith.chains.signals import answer_strength, asking_strength, description_strength
from hopsmith.records import Candidate, Hop
from hopsmith.text.phrases import bare_title
from hopsmith.text.words import content_words, key, overlap

# Chains are drawn in rounds over all bridges, one chain a bridge, with the weakest step at least this strong.
_ROUNDS = (2.4,) * 2 + (1.9,) * 2 + (1.4,) * 3 + (0.9,) * 4 + (-0.1,) * 8
# Bounds on the search around one bridge.
_PASSAGES = 60
_DESCRIPTIONS = 4
_ONWARD_BRIDGES = 4
# Chains that reach one answer through the same bridges. A set keeps only one of them.
_TRIES = 2
_ANSWER_KINDS = ("name", "name", "name", "quantity", "date")
# Sentences that share more of their words than this state the same fact.
_SAME_FACT = 0.5


@dataclass(frozen=True)
class _Step:
    target: Occurrence
    bridge: Occurrence | None
    strength: float


_Path = tuple[_Step, ...]


def _route(path: _Path) -> tuple[str, ...]:
    return tuple(step.target.key for step in path)


class Drawer:
    def __init__(self, graph: Graph, seed: int) -> None:
        self.graph = graph
        self.seed = seed
        self._openings = lru_cache(maxsize=1 << 14)(self._find_openings)
        self._descriptions = lru_cache(maxsize=1 << 14)(self._find_descriptions)

    def candidates(self, hops: int) -> Iterator[Candidate]:
        """Chains of `hops` passages. The most promising come first, spread over all the bridges."""
        bridges = self.graph.bridges()
        random.Random(f"{self.seed} {hops}").shuffle(bridges)
        drawn: set[_Path] = set()
        opened: set[_Step] = set()
        tries = Counter[tuple[str, ...]]()
        for floor in _ROUNDS:
            for bridge in bridges:
                openings = [step for step in self._openings(bridge) if step.strength >= floor]
                # Each opening is tried once before any is tried again with another description.
                openings.sort(key=opened.__contains__)
                paths = (path for step in openings for path in self._extend((step,), hops, floor))
                if path := next(
                    (path for path in paths if path not in drawn and tries[_route(path)] < _TRIES), None
                ):
                    drawn.add(path)
                    tries[_route(path)] += 1
                    opened.add(path[0])
                    yield self._candidate(path)

    def _occurrences(self, term: str) -> Iterator[Occurrence]:
        """The term's occurrences: in the passages about it, and in a seeded choice of the others."""
        passages = list(self.graph.mentions[term])
        random.Random(f"{self.seed} {term}").shuffle(passages)
        passages.sort(key=lambda at: content_words(self.graph.subjects[at]) != content_words(term))
        for at in passages[:_PASSAGES]:
            yield from (thing for thing in self.graph.occurrences(at) if thing.key == term)

    def _find_openings(self, term: str) -> list[_Step]:
        """First steps: an answer, asked through `term`."""
        if not self._descriptions(term):
            return []
        rng = random.Random(f"{self.seed} {term} answers")
        # Each bridge leans to one kind of answer. The nearest phrase would most often be a date.
        kind = rng.choice(_ANSWER_KINDS)
        steps = [
            _Step(answer, bridge, asking + whole - 0.5 * (answer.kind not in ("name", kind)))
            for bridge in self._occurrences(term)
            for answer in self.graph.occurrences(bridge.passage)
            if (asking := asking_strength(self.graph, answer, bridge)) is not None
            and (whole := answer_strength(self.graph, answer)) is not None
        ]
        return sorted(steps, key=lambda step: rng.random() / 2 - step.strength - (step.target.kind == kind))

    def _find_descriptions(self, term: str) -> list[_Step]:
        steps = [
            _Step(thing, None, strength)
            for thing in self._occurrences(term)
            if thing.kind in ("name", "term")
            and (strength := description_strength(self.graph, thing)) is not None
        ]
        return sorted(steps, key=lambda step: -step.strength)

    def _extend(self, path: _Path, hops: int, floor: float) -> Iterator[_Path]:
        """Every way to finish `path`, whose last step has a bridge that is still to be described."""
        assert path[-1].bridge
        usable = (
            step
            for step in self._descriptions(path[-1].bridge.key)
            if step.strength >= floor and self._fits(path, step.target)
        )
        for step in islice(usable, _DESCRIPTIONS):
            if len(path) + 1 == hops:
                yield (*path, step)
                continue
            onward = [
                _Step(step.target, bridge, strength)
                for bridge in self.graph.occurrences(step.target.passage)
                if len(self.graph.mentions.get(bridge.key, ())) > 1
                and (strength := asking_strength(self.graph, step.target, bridge)) is not None
                and strength >= floor
                and not any(
                    holds(self.graph.passages[earlier.target.passage], bridge.text) for earlier in path
                )
            ]
            for next_step in sorted(onward, key=lambda step: -step.strength)[:_ONWARD_BRIDGES]:
                yield from self._extend((*path, next_step), hops, floor)

    def _fits(self, path: _Path, thing: Occurrence) -> bool:
        """Whether the passage of `thing` is new, says something new, and offers no shortcut to the answer."""
        passage = self.graph.passages[thing.passage]
        if any(step.target.passage == thing.passage or holds(passage, step.target.text) for step in path):
            return False
        last = path[-1].bridge
        assert last
        if not self._are_the_same(last, thing):
            return False
        about = self.graph.subjects[thing.passage]
        if about and key(about) != thing.key and holds(self.graph.passages[last.passage], about):
            return False  # the earlier passage already ties the bridge to what would describe it
        return all(overlap(self._fact(thing), self._fact(step.target)) < _SAME_FACT for step in path)

    def _are_the_same(self, first: Occurrence, second: Occurrence) -> bool:
        """Whether two uses of one name mean one thing."""
        passages = [self.graph.passages[thing.passage] for thing in (first, second)]
        if first.is_subject and second.is_subject:
            return passages[0].title == passages[1].title or all(
                bare_title(p.title) == p.title for p in passages
            )
        # A title such as "Heat (1995 film)" says that the name has other meanings.
        for own, passage, other in zip((first, second), passages, passages[::-1], strict=True):
            qualifier = content_words(passage.title) - content_words(bare_title(passage.title))
            proof = {word for word in qualifier if word.isdecimal()} or qualifier
            if own.is_subject and proof and content_words(other.text).isdisjoint(proof):
                return False
        return True

    def _fact(self, thing: Occurrence) -> frozenset[str]:
        return content_words(self.graph.passages[thing.passage].text[slice(*thing.sentence)])

    def _candidate(self, path: _Path) -> Candidate:
        targets = [path[0].target, *(step.bridge for step in path if step.bridge)]
        chain = tuple(
            Hop(
                (self.graph.passages[step.target.passage],),
                target.text,
                step.target.text,
                (step.bridge.text,) if step.bridge else (),
            )
            for step, target in zip(path, targets, strict=True)
        )
        return Candidate(chain, tuple((step.target.sentence,) for step in path))
