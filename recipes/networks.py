"""Fits a network of `hopsmith.chains.network` to choices, and writes its weights."""

import json

import torch

from hopsmith.chains.network import table


def fit(groups, *, units, penalty):
    """Each group is one choice among options `(features, is_right)`. Returns the two layers' weights."""
    options = [option for group in groups for option in group]
    names = sorted({name for features, _ in options for name in features})
    signals = torch.from_numpy(table([features for features, _ in options], names))
    is_right = torch.tensor([is_right for _, is_right in options])
    owner = torch.repeat_interleave(torch.tensor([len(group) for group in groups]))
    torch.manual_seed(0)
    inputs, outputs = (
        (torch.randn(size).double() / 10).requires_grad_() for size in ([len(names), 1 + units], [units])
    )
    optimiser = torch.optim.LBFGS([inputs, outputs], max_iter=300, line_search_fn="strong_wolfe")

    def loss():
        optimiser.zero_grad()
        hidden = signals @ inputs
        odds = (hidden[:, 0] + hidden[:, 1:].tanh() @ outputs).exp()
        every, right = (
            odds.new_zeros(len(groups)).index_add(0, owner, part) for part in (odds, odds * is_right)
        )
        total = (every.log() - right.log()).sum() + penalty * (inputs.square().sum() + outputs.square().sum())
        total.backward()
        return total

    optimiser.step(loss)
    first, second = (layer.round(decimals=3).tolist() for layer in (inputs, outputs))
    return dict(zip(names, first, strict=True)), second


def write(path, inputs, outputs):
    lines = ",\n".join(f" {json.dumps(name)}: {weights}" for name, weights in inputs.items())
    path.write_text(f'{{"outputs": {outputs}, "inputs": {{\n{lines}\n}}}}\n', encoding="utf-8")
