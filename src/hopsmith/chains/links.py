"""The steps that a chain can take through a term, and how each is put to the scout."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hopsmith.chains.graph import Graph, Occurrence
from hopsmith.chains.signals import answer_strength, asking_strength, description_strength
from hopsmith.records import Passage
from hopsmith.text.words import content_words

# The most passages that are searched for one term.
_PASSAGES = 60


@dataclass(frozen=True)
class Link:
    """A sentence that leads to `target`: from `bridge`, or else by describing it."""

    target: Occurrence
    bridge: Occurrence | None = None
    # Whether the target is itself a bridge, which is to be described through the next.
    leads_on: bool = False


def descriptions(graph: Graph, term: str, seed: int) -> list[Link]:
    """The sentences that may describe the term, the likeliest first."""
    found = {
        Link(thing): strength
        for thing in _occurrences(graph, term, seed)
        if thing.kind in ("name", "term") and (strength := description_strength(graph, thing)) is not None
    }
    return _strongest_first(found)


def openings(graph: Graph, term: str, seed: int) -> list[Link]:
    """The answers that may be asked for through the term, the likeliest first."""
    found = {
        Link(answer, bridge): asking + whole
        for bridge in _occurrences(graph, term, seed)
        for answer in graph.occurrences(bridge.passage)
        if (asking := asking_strength(graph, answer, bridge)) is not None
        and (whole := answer_strength(graph, answer)) is not None
    }
    return _strongest_first(found)


def onward(graph: Graph, thing: Occurrence, path: Sequence[Link]) -> list[Link]:
    """The bridges, new to `path`, through which `thing` may be described, the likeliest first."""
    found = {
        Link(thing, bridge, leads_on=True): strength
        for bridge in graph.occurrences(thing.passage)
        if graph.is_bridge(bridge.key)
        and (strength := asking_strength(graph, thing, bridge)) is not None
        and not any(graph.holds(link.target.passage, bridge) for link in path)
    }
    return _strongest_first(found)


def link_prompt(passages: Sequence[Passage], link: Link) -> str:
    if link.bridge is None:
        return f"describe | {_marked(passages, {link.target: '{}'})}"
    kind = "lead" if link.leads_on else "ask"
    return f"{kind} | {_marked(passages, {link.target: '[]', link.bridge: '{}'})}"


def sameness_prompt(passages: Sequence[Passage], first: Occurrence, second: Occurrence) -> str:
    return f"same | {_marked(passages, {first: '{}'})} | {_marked(passages, {second: '{}'})}"


def _marked(passages: Sequence[Passage], marks: dict[Occurrence, str]) -> str:
    """The things' sentence under its title, with each in its brackets. A subject is named in full."""
    some = next(iter(marks))
    passage, (at, end), pieces = passages[some.passage], some.sentence, []
    for thing, brackets in sorted(marks.items(), key=lambda item: item[0].span):
        pieces += [passage.text[at : thing.span[0]], f" {brackets[0]}{thing.text}{brackets[1]} "]
        at = thing.span[1]
    return " ".join(f"{passage.place} : {''.join(pieces)}{passage.text[at:end]}".split())


def _strongest_first(strengths: dict[Link, float]) -> list[Link]:
    return sorted(strengths, key=lambda link: -strengths[link])


def _occurrences(graph: Graph, term: str, seed: int) -> Iterator[Occurrence]:
    """The term's occurrences: in the passages about it, and in a seeded choice of the others."""
    passages = list(graph.mentions[term])
    random.Random(f"{seed} {term}").shuffle(passages)
    passages.sort(key=lambda at: content_words(graph.subjects[at]) != content_words(term))
    for at in passages[:_PASSAGES]:
        yield from (thing for thing in graph.occurrences(at) if thing.key == term)
