"""Fit the weights that rank bridges, and write them into the package.

Each labelled passage chooses among every bridge from every other gold passage, or no link at all.
For a distractor, no link is the right choice.
"""

import argparse
import json
from pathlib import Path

import torch

from hopsmith.chains.arrangement import follow
from hopsmith.chains.bridges import WEIGHTS_FILE, bridge_features
from hopsmith.datasets.reading import read_examples, with_ladders
from hopsmith.text.words import key

DISTRACTORS = 3
PENALTY = 0.5


def choices(example):
    """Yield lists of `(features, is_right)`. The first option, with no features, is no link."""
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
            yield options
    for passage in example.distractors[:DISTRACTORS]:
        yield [({}, True)] + [
            (features, False) for *_, features in bridge_features(tree[0].passage, example.answer, passage)
        ]


def fit(groups):
    names = sorted({name for group in groups for features, _ in group for name in features})
    options = [option for group in groups for option in group]
    table = torch.tensor([[float(features.get(name, 0)) for name in names] for features, _ in options])
    is_right = torch.tensor([is_right for _, is_right in options])
    owner = torch.repeat_interleave(torch.tensor([len(group) for group in groups]))
    weights = torch.zeros(len(names), requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], max_iter=500, line_search_fn="strong_wolfe")

    def loss():
        optimiser.zero_grad()
        odds = (table @ weights).double().exp()
        every, right = (
            torch.zeros(len(groups)).double().index_add(0, owner, part) for part in (odds, odds * is_right)
        )
        total = (every.log() - right.log()).sum() + PENALTY * weights.square().sum()
        total.backward()
        return total

    optimiser.step(loss)
    return {name: round(weight, 3) for name, weight in zip(names, weights.tolist(), strict=True)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "datasets", nargs="+", metavar="DATASET[,LADDERS]", help="training files with ladders"
    )
    groups = []
    for argument in parser.parse_args().datasets:
        dataset, _, ladders = argument.partition(",")
        examples = read_examples(Path(dataset))
        for example in with_ladders(examples, Path(ladders)) if ladders else examples:
            groups += choices(example)
    WEIGHTS_FILE.write_text(json.dumps(fit(groups), indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
