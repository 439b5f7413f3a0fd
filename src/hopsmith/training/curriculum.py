"""E2EQR's adaptive curriculum, laid out in full before training so that a run can resume at any step."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from hopsmith.training.recipe import Curriculum

# Examples of like size are batched together within a window of this many batches.
_WINDOW = 40


@dataclass(frozen=True)
class Batch:
    stage: int
    # Indices of examples, and the loss weight of each.
    examples: tuple[int, ...]
    weights: tuple[float, ...]


def loss_weight(hops: int, stage: int, curriculum: Curriculum) -> float:
    if hops == stage:
        return 1.0
    return curriculum.gamma_low if hops < stage else curriculum.gamma_high


def share(hops: int, stage: int, curriculum: Curriculum) -> float:
    return 1.0 if hops <= stage else curriculum.rho


def plan_batches(
    hops: Sequence[int],
    curriculum: Curriculum,
    *,
    batch_size: int,
    seed: int,
    size: Callable[[int], Any] = int,
) -> list[Batch]:
    """Every batch of the run, for examples with these hop counts."""
    rng = random.Random(seed)
    levels = defaultdict(list)
    for example, count in enumerate(hops):
        levels[count].append(example)
    draws = {level: _rounds(examples, rng) for level, examples in levels.items()}
    batches = []
    for stage in [level for level in sorted(levels) if level >= min(curriculum.first_stage, max(levels))]:
        for _ in range(curriculum.epochs):
            epoch: list[int] = []
            for level, examples in sorted(levels.items()):
                available = min(len(examples), curriculum.caps.get(level, len(examples)))
                epoch += islice(draws[level], round(available * share(level, stage, curriculum)))
            rng.shuffle(epoch)
            for window in _chunks(epoch, _WINDOW * batch_size):
                groups = _chunks(sorted(window, key=size), batch_size)
                rng.shuffle(groups)
                batches += [
                    Batch(
                        stage, tuple(group), tuple(loss_weight(hops[at], stage, curriculum) for at in group)
                    )
                    for group in groups
                ]
    return batches


def _rounds(examples: list[int], rng: random.Random) -> Iterator[int]:
    """One shuffled order, over and over: a capped level uses all its examples before it repeats any."""
    order = rng.sample(examples, len(examples))
    while True:
        yield from order


def _chunks(items: list[int], length: int) -> list[list[int]]:
    return [items[start : start + length] for start in range(0, len(items), length)]
