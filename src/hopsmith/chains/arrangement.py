"""Ordering passages from the answer outwards, along the best tree of bridges."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from hopsmith.chains.bridges import Bridge, rank_bridges
from hopsmith.chains.mentions import index_mentions
from hopsmith.records import Chain, Hop, Passage, Rung, Task
from hopsmith.text.phrases import bare_title
from hopsmith.text.words import content_words, fold, key, mentions, overlap

# Past this many passages, only the best linked are used.
MOST_HOPS = 8
# A tree that scores this far under the best is joined by chance words.
_FAR_BEHIND = 6.0
_BEAM = 16
_BRIDGES_PER_LINK = 2
# Joins a passage that must be used though it shares no phrase with the others.
_NO_BRIDGE = Bridge("", "", -12.0)
# Under this score, a link does not outweigh the signs of a comparison.
_COMPARISON_SCORE = -2.0


@dataclass(frozen=True)
class Node:
    """A passage in a tree, reached from the node at index `parent`. The root's bridge is the answer."""

    passage: Passage
    parent: int
    bridge: Bridge


Tree = tuple[Node, ...]


def arrange(answer: str, passages: Iterable[Passage], *, question: str = "") -> Chain:
    """The best chain through all the passages, whatever order they come in.

    Training passes the gold `question`: a phrase that it contains is not a bridge.
    """
    ordered = sorted(passages, key=lambda passage: passage.content)
    trees = best_trees(answer, ordered, min(len(ordered), MOST_HOPS), question=question, must_link=False)
    if not trees or _is_comparison(answer, trees[0]):
        return (Hop(tuple(ordered), answer, answer),)
    return to_chain(trees[0])


def select(answer: str, passages: Iterable[Passage], hops: int) -> list[Chain]:
    """Chains of `hops` linked passages out of many, best first."""
    trees = best_trees(answer, canonical(passages), hops, must_link=True)
    return [to_chain(tree) for tree in trees if _score(tree) >= _score(trees[0]) - _FAR_BEHIND]


def task_chain(task: Task) -> Chain:
    """The chain through a task's passages, or through the best two where there are distractors."""
    if task.context != "all":
        return arrange(task.answer, task.passages)
    if chains := select(task.answer, task.passages, 2):
        return chains[0]
    # Nothing links to a passage with the answer. Compare the two that have the most of its words.
    wanted = content_words(task.answer)
    ranked = sorted(
        task.passages, key=lambda passage: (-len(wanted & index_mentions(passage).content), passage.content)
    )
    return arrange(task.answer, ranked[:2])


def follow(answer: str, passages: Sequence[Passage], ladder: Sequence[Rung]) -> Tree:
    """The tree that a labelled ladder describes."""
    tree = [_root(answer, passages[ladder[0].document])]
    for rung in ladder[1:]:
        asked = [_share(node.passage, rung.bridge) for node in tree]
        parent = (
            rung.parent if rung.parent is not None else max(reversed(range(len(tree))), key=asked.__getitem__)
        )
        tree.append(Node(passages[rung.document], parent, Bridge(rung.bridge, rung.bridge, 0.0)))
    return tuple(tree)


def canonical(passages: Iterable[Passage]) -> list[Passage]:
    """Each passage once, in an order that depends on content alone."""
    return sorted(dict.fromkeys(passages), key=lambda passage: passage.content)


def holds(passage: Passage, phrase: str) -> bool:
    return mentions(passage.text, phrase) or mentions(passage.title, phrase)


def best_trees(
    answer: str, passages: Sequence[Passage], size: int, *, question: str = "", must_link: bool
) -> list[Tree]:
    """Maximum spanning trees of `size` nodes, rooted in a passage that holds the answer.

    A link's score depends on how its parent was reached, so this is a beam search and not Prim's algorithm.
    """
    trees: list[Tree] = [(_root(answer, passage),) for passage in holders(answer, passages)]
    for _ in range(size - 1):
        grown = {
            frozenset((node.passage, new[node.parent].passage, node.bridge) for node in new[1:]): new
            for tree in trees
            for new in _grow(tree, passages, question, must_link)
        }
        trees = sorted(grown.values(), key=_score, reverse=True)[:_BEAM]
    return trees


def to_chain(tree: Tree, order: Iterable[int] | None = None) -> Chain:
    """The tree's nodes as hops, breadth-first unless an order is given."""
    children = [[index for index, node in enumerate(tree) if node.parent == at] for at in range(len(tree))]
    if order is None:
        order = queue = [0]
        for at in queue:
            queue += children[at]
    return tuple(
        Hop(
            (tree[at].passage,),
            tree[at].bridge.phrase,
            tree[at].bridge.mention,
            tuple(phrase for child in children[at] if (phrase := tree[child].bridge.phrase)),
        )
        for at in order
    )


def holders(answer: str, passages: Sequence[Passage]) -> list[Passage]:
    """The passages with the answer, or else with a longer form of it, as "American" is of "America"."""
    if key(answer) in ("yes", "no"):
        return []
    exact = [passage for passage in passages if holds(passage, answer)]
    return exact or [passage for passage in passages if fold(answer) in fold(passage.text)]


def _root(answer: str, passage: Passage) -> Node:
    return Node(passage, -1, Bridge(answer, answer, 0.0))


def _score(tree: Tree) -> float:
    return sum(node.bridge.score for node in tree)


def _share(passage: Passage, phrase: str) -> float:
    wanted = content_words(phrase)
    return holds(passage, phrase) + len(wanted & index_mentions(passage).content) / max(len(wanted), 1)


def _grow(tree: Tree, passages: Sequence[Passage], question: str, must_link: bool) -> Iterator[Tree]:
    used = {key(text) for node in tree for text in (node.bridge.phrase, node.bridge.mention)}
    for passage in passages:
        if any(passage is node.passage for node in tree):
            continue
        for parent, node in enumerate(tree):
            bridges = [
                bridge
                for bridge in rank_bridges(node.passage, node.bridge.mention, passage)
                if not {key(bridge.phrase), key(bridge.mention)} & used
                and not mentions(question, bridge.phrase)
            ]
            for bridge in bridges[:_BRIDGES_PER_LINK] or ([] if must_link else [_NO_BRIDGE]):
                yield (*tree, Node(passage, parent, bridge))


def _is_comparison(answer: str, tree: Tree) -> bool:
    """Two passages with no good link, where the answer is one's subject or is common to both."""
    if len(tree) != 2 or _score(tree) > _COMPARISON_SCORE:
        return False
    root = tree[0].passage
    is_subject = overlap(content_words(answer), content_words(bare_title(root.title))) >= 0.5
    return is_subject or key(root.text).startswith(key(answer)) or holds(tree[1].passage, answer)
