"""Drawing chains from the graph, as a seeded sequence that depends on the passages' content alone."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice

from hopsmith.chains import links
from hopsmith.chains.fitting import fits
from hopsmith.chains.graph import Graph
from hopsmith.chains.links import Link, link_prompt, sameness_prompt
from hopsmith.records import Candidate, Hop

# Gives each prompt of `links.py` the chance that its step is sound.
Scout = Callable[[Sequence[str]], Sequence[float]]

# Chains are drawn in rounds over all bridges, one chain a bridge. A round has the least chance that a step
# needs, and how many of a bridge's steps the scout reads.
_ROUNDS = ((0.65, 4), (0.6, 8), (0.55, 32), *((0.5, 64),) * 3, *((0.4, 64),) * 4)
# A step that leads on is seldom rated high, so it may fall this far short.
_LEADING_ON = 0.15
# A round ends early when this many bridges in a row give no chain.
_FRUITLESS = 500
_SAME_THING = 0.5
# Bounds on the search around one bridge.
_DESCRIPTIONS = 4
_ONWARD_BRIDGES = 4
# Chains that reach one answer through the same bridges. A set keeps only one of them.
_TRIES = 2
# A step that was refused this often is not drawn again.
_FAILURES = 2
_ANSWER_KINDS = ("name", "name", "name", "quantity", "date")

_Path = tuple[Link, ...]


def _route(path: _Path) -> tuple[str, ...]:
    return tuple(link.target.key for link in path)


class Drawer:
    def __init__(self, graph: Graph, seed: int, scout: Scout, *, across_files: bool = False) -> None:
        self.graph = graph
        self.seed = seed
        self.scout = scout
        self.across_files = across_files
        # For each hop count, the share of the bridges that have had a turn.
        self.visited: dict[int, float] = {}
        self._chances: dict[str, float] = {}
        self._paths: dict[Candidate, _Path] = {}
        self._failures = Counter[Link]()
        self._openings = lru_cache(maxsize=1 << 14)(partial(links.openings, graph, seed=seed))
        self._descriptions = lru_cache(maxsize=1 << 14)(partial(links.descriptions, graph, seed=seed))

    def candidates(self, hops: int) -> Iterator[Candidate]:
        """Chains of `hops` passages. The most promising come first, spread over all the bridges."""
        bridges = self.graph.bridges()
        random.Random(f"{self.seed} {hops}").shuffle(bridges)
        drawn: set[_Path] = set()
        opened: set[Link] = set()
        tries = Counter[tuple[str, ...]]()
        for floor, depth in _ROUNDS:
            fruitful = 0
            for at, bridge in enumerate(bridges):
                if at - fruitful > _FRUITLESS:
                    break
                self.visited[hops] = max(self.visited.get(hops, 0), (at + 1) / len(bridges))
                # Each opening is tried once before any is tried again with another description.
                openings = sorted(self._sound_openings(bridge, floor, depth), key=opened.__contains__)
                paths = (path for link in openings for path in self._extend((link,), hops, floor, depth))
                if path := next(
                    (path for path in paths if path not in drawn and tries[_route(path)] < _TRIES), None
                ):
                    fruitful = at
                    drawn.add(path)
                    tries[_route(path)] += 1
                    opened.add(path[0])
                    self._paths[candidate := self._candidate(path)] = path
                    yield candidate

    def blame(self, candidate: Candidate, step: int) -> None:
        """Note that a step was refused. A first step would be written the same way again; a later may not."""
        self._failures[self._paths[candidate][step]] += 1 if step else _FAILURES

    def _scouted(self, prompts: Sequence[str]) -> list[float]:
        if new := [prompt for prompt in prompts if prompt not in self._chances]:
            self._chances.update(zip(new, self.scout(new), strict=True))
        return [self._chances[prompt] for prompt in prompts]

    def _sound(self, found: Sequence[Link], floor: float) -> list[Link]:
        """The links whose chance reaches `floor`, best first."""
        prompts = [link_prompt(self.graph.passages, link) for link in found]
        chances = dict(zip(found, self._scouted(prompts), strict=True))
        sound = (link for link in found if chances[link] >= floor and self._failures[link] < _FAILURES)
        return sorted(sound, key=lambda link: -chances[link])

    def _sound_openings(self, term: str, floor: float, depth: int) -> list[Link]:
        # The rules cost far less than the scout, so they go first.
        possible = (link for link in self._openings(term) if any(self._fitting((link,))))
        sound = self._sound(list(islice(possible, depth)), floor)
        # Each bridge leans to one kind of answer. The surest step would most often give a date.
        kind = random.Random(f"{self.seed} {term} answers").choice(_ANSWER_KINDS)
        return sorted(sound, key=lambda link: (link.target.kind != kind, link.target.kind == "date"))

    def _fitting(self, path: _Path) -> Iterator[Link]:
        """The descriptions of the last link's bridge that may follow `path`."""
        assert path[-1].bridge
        passages = self.graph.passages
        sources = {passages[link.target.passage].source for link in path if self.across_files}
        for link in self._descriptions(path[-1].bridge.key):
            if passages[link.target.passage].source not in sources and fits(self.graph, path, link.target):
                yield link

    def _extend(self, path: _Path, hops: int, floor: float, depth: int) -> Iterator[_Path]:
        """Every way to finish `path`, whose last link has a bridge that is still to be described."""
        bridge = path[-1].bridge
        assert bridge
        fitting = list(islice(self._fitting(path), depth))
        if len(path) + 1 == hops:
            steps = self._sound(fitting, floor)[:_DESCRIPTIONS]
        else:
            onward = (
                step
                for link in fitting
                for step in links.onward(self.graph, link.target, path)[:_ONWARD_BRIDGES]
                if any(self._fitting((*path, step)))
            )
            steps = self._sound(list(islice(onward, depth)), floor - _LEADING_ON)[:_DESCRIPTIONS]
        for step in steps:
            if self._scouted([sameness_prompt(self.graph.passages, bridge, step.target)])[0] >= _SAME_THING:
                yield from self._extend((*path, step), hops, floor, depth) if step.bridge else [(*path, step)]

    def _candidate(self, path: _Path) -> Candidate:
        targets = [path[0].target, *(link.bridge for link in path if link.bridge)]
        chain = tuple(
            Hop(
                (self.graph.passages[link.target.passage],),
                target.text,
                link.target.text,
                (link.bridge.text,) if link.bridge else (),
                self.graph.aliases(target),
            )
            for link, target in zip(path, targets, strict=True)
        )
        return Candidate(chain, tuple((link.target.sentence,) for link in path))
