"""Fit the weights that rank bridges, and write them into the package.

Each labelled passage chooses among every bridge from every other gold passage, or no link at all.
For a distractor, no link is the right choice.
"""

import argparse
from itertools import islice
from pathlib import Path

from networks import fit, write

from hopsmith.chains.arrangement import follow
from hopsmith.chains.bridges import bridge_features
from hopsmith.chains.network import BRIDGE_WEIGHTS
from hopsmith.datasets.reading import read_examples, with_ladders
from hopsmith.text.words import key

# Model-labelled bridges are nearly all titles. More of them than this crowd out the harder kinds.
MODEL_LABELLED = 300


def choices(example):
    """Yield `(passages, options)`. An option is `(features, is_right)`; the first is no link."""
    tree = follow(example.answer, example.passages, example.ladder)
    for node in tree[1:]:
        options = [({}, False)] + [
            (features, at == node.parent and key(node.bridge.phrase) in (key(phrase), key(mention)))
            for at, other in enumerate(tree)
            if other is not node
            for phrase, mention, features in bridge_features(
                other.passage, other.bridge.mention, node.passage
            )
        ]
        if any(is_right for _, is_right in options):
            yield (tree[node.parent].passage, node.passage), options
    for passage in example.distractors[:1]:
        found = bridge_features(tree[0].passage, example.answer, passage)
        yield (tree[0].passage, passage), [({}, True), *((features, False) for *_, features in found)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "datasets", nargs="+", metavar="DATASET[,LADDERS]", help="training files with ladders"
    )
    # MuSiQue uses one link in many questions. Each pair of passages counts once.
    groups = {}
    for argument in parser.parse_args().datasets:
        dataset, _, ladders = argument.partition(",")
        examples = read_examples(Path(dataset))
        for example in islice(with_ladders(examples, Path(ladders)), MODEL_LABELLED) if ladders else examples:
            groups.update(choices(example))
    write(BRIDGE_WEIGHTS, *fit(list(groups.values()), units=8, penalty=3.0))


if __name__ == "__main__":
    main()
