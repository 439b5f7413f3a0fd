"""Fit the weights that rank bridges, and write them into the package.

Each labelled passage chooses among every bridge from every other gold passage, or no link at all.
For a distractor, no link is the right choice.
"""

import argparse
import json
from itertools import islice
from pathlib import Path

import torch

from hopsmith.chains.arrangement import follow
from hopsmith.chains.bridges import bridge_features
from hopsmith.chains.ranker import WEIGHTS_FILE, table
from hopsmith.datasets.reading import read_examples, with_ladders
from hopsmith.text.words import key

UNITS = 8
PENALTY = 3.0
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


def fit(groups):
    options = [option for group in groups for option in group]
    names = sorted({name for features, _ in options for name in features})
    signals = torch.from_numpy(table([features for features, _ in options], names))
    is_right = torch.tensor([is_right for _, is_right in options])
    owner = torch.repeat_interleave(torch.tensor([len(group) for group in groups]))
    torch.manual_seed(0)
    inputs, outputs = (
        (torch.randn(size).double() / 10).requires_grad_() for size in ([len(names), 1 + UNITS], [UNITS])
    )
    optimiser = torch.optim.LBFGS([inputs, outputs], max_iter=300, line_search_fn="strong_wolfe")

    def loss():
        optimiser.zero_grad()
        units = signals @ inputs
        odds = (units[:, 0] + units[:, 1:].tanh() @ outputs).exp()
        every, right = (
            odds.new_zeros(len(groups)).index_add(0, owner, part) for part in (odds, odds * is_right)
        )
        total = (every.log() - right.log()).sum() + PENALTY * (inputs.square().sum() + outputs.square().sum())
        total.backward()
        return total

    optimiser.step(loss)
    return dict(zip(names, inputs.round(decimals=3).tolist(), strict=True)), outputs.round(
        decimals=3
    ).tolist()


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
    inputs, outputs = fit(list(groups.values()))
    lines = ",\n".join(f" {json.dumps(name)}: {weights}" for name, weights in inputs.items())
    WEIGHTS_FILE.write_text(f'{{"outputs": {outputs}, "inputs": {{\n{lines}\n}}}}\n', encoding="utf-8")


if __name__ == "__main__":
    main()
