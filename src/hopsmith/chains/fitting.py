"""Whether a passage may be the next of a chain."""

from collections.abc import Sequence

from hopsmith.chains.arrangement import holds
from hopsmith.chains.graph import Graph, Occurrence
from hopsmith.chains.links import Link
from hopsmith.records import Passage
from hopsmith.text.phrases import bare_title, name_spans
from hopsmith.text.words import content_words, overlap

# Sentences that share more of their words than this state the same fact.
_SAME_FACT = 0.5


def fits(graph: Graph, path: Sequence[Link], thing: Occurrence) -> bool:
    """Whether the passage of `thing` is new, says something new, and offers no shortcut to the answer."""
    passage, last = graph.passages[thing.passage], path[-1].bridge
    assert last
    if any(link.target.passage == thing.passage or graph.holds(thing.passage, link.target) for link in path):
        return False
    earlier = graph.passages[last.passage]
    if not _may_be_one_thing((last, earlier), (thing, passage)):
        return False
    about = graph.subjects[thing.passage]
    if about and graph.term(about) != thing.key and holds(earlier, about):
        return False  # the earlier passage already ties the bridge to what would describe it
    return all(overlap(_fact(graph, thing), _fact(graph, link.target)) < _SAME_FACT for link in path)


def _may_be_one_thing(*uses: tuple[Occurrence, Passage]) -> bool:
    (first, here), (second, there) = uses
    if first.is_subject and second.is_subject:
        return here.title == there.title or all(bare_title(p.title) == p.title for p in (here, there))
    # A title such as "Heat (1995 film)" says that the name has other meanings.
    for (own, passage), (_, other) in zip(uses, uses[::-1], strict=True):
        qualifier = content_words(passage.title) - content_words(bare_title(passage.title))
        proof = {word for word in qualifier if word.isdecimal()} or qualifier
        if own.is_subject and proof and content_words(other.text).isdisjoint(proof):
            return False
    # "Varn" is Ilse Varn in one passage, and Piet Varn in the other.
    ours, theirs = (_forenames(*use) for use in uses)
    return not (ours and theirs and ours.isdisjoint(theirs))


def _forenames(thing: Occurrence, passage: Passage) -> frozenset[str]:
    text = f"{passage.title}\n{passage.text}"
    names = (text[start:end] for start, end in name_spans(text))
    longer = [name for name in names if name.endswith(f" {thing.text}")]
    return content_words(" ".join(longer)) - content_words(thing.text)


def _fact(graph: Graph, thing: Occurrence) -> frozenset[str]:
    return content_words(graph.passages[thing.passage].text[slice(*thing.sentence)])
