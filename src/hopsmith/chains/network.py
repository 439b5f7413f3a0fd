"""The small networks that turn signals into log-odds. The scripts `recipes/fit_*.py` fit them."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

BRIDGE_WEIGHTS = Path(__file__).with_name("bridge_weights.json")
UNIT_WEIGHTS = Path(__file__).with_name("unit_weights.json")

Features = dict[str, float]
Array = NDArray[np.float64]


def table(rows: Sequence[Features], names: Sequence[str]) -> Array:
    """`[rows, signals]`, with 0 for a signal that a row lacks."""
    return np.array([[row.get(name, 0) for name in names] for row in rows], dtype=float).reshape(
        len(rows), len(names)
    )


def score(rows: Sequence[Features], weights: Path) -> list[float]:
    """A linear term, plus one layer of tanh units."""
    names, inputs, outputs = _read(weights)
    units = table(rows, names) @ inputs
    # Rounded, so that equal signals tie exactly and order is settled by spelling.
    scores: list[float] = (units[:, 0] + np.tanh(units[:, 1:]) @ outputs).round(6).tolist()
    return scores


@cache
def _read(path: Path) -> tuple[list[str], Array, Array]:
    weights = json.loads(path.read_text(encoding="utf-8"))
    return list(weights["inputs"]), np.array(list(weights["inputs"].values())), np.array(weights["outputs"])
