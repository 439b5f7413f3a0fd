"""NENE's ranker: the encoder reads a pool of units, and a small head scores each."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import torch
from torch import Tensor, nn

from hopsmith.chains.units import SIGNALS, split_units
from hopsmith.models.backbone import Backbone, Tokens
from hopsmith.models.hub import has_native_bf16
from hopsmith.models.prompts import ranker_prompt
from hopsmith.records import Passage, Unit

# The tokens of units that are read together. A longer pool is ranked in rounds.
WINDOW = 400
_UNIT_TOKENS = 192
_MOST_SELECTED = 8


@dataclass(frozen=True)
class Reading:
    # Each unit's log-odds of being essential, `[units]`.
    logits: Tensor
    # The mean of the input's encoder states, `[width]`.
    embedding: Tensor


class Head(nn.Module):
    """`[units, width], [units, signals] -> [units]`. The gains set how fast each part learns."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.text = nn.Linear(width, 1)
        self.signals = nn.Sequential(nn.Linear(len(SIGNALS), 64), nn.GELU(), nn.Linear(64, 1))

    def forward(self, states: Tensor, signals: Tensor) -> Tensor:
        text = self.text(nn.functional.layer_norm(states, states.shape[-1:]))
        logits: Tensor = text / 8 + 3 * self.signals(signals)
        return logits[:, 0].float()


class Ranker(nn.Module):
    def __init__(self, backbone: Backbone) -> None:
        super().__init__()
        self.backbone = backbone
        self.head = Head(backbone.width)

    def forward(self, pools: Sequence[tuple[str, Sequence[Unit]]]) -> list[Reading]:
        """Read each answer with its units, in the order given."""
        backbone = self.backbone
        pieces = [self._pieces(answer, units) for answer, units in pools]
        inputs = [
            [*backbone.opening, *(token for piece in row for token in piece), backbone.end] for row in pieces
        ]
        readings = []
        for (_, units), row, states in zip(pools, pieces, backbone.encode(inputs), strict=True):
            ends = list(accumulate(map(len, row), initial=len(backbone.opening)))[1:]
            means = torch.stack([states[start:end].float().mean(0) for start, end in pairwise(ends)])
            signals = means.new_tensor([[unit.signals[name] for name in SIGNALS] for unit in units])
            readings.append(Reading(self.head(means, signals), states.float().mean(0)))
        return readings

    def rank(self, answer: str, passages: Iterable[Passage]) -> dict[Unit, float]:
        """Each unit's chance of being essential, best first, whatever order the passages come in."""
        return self.rank_units(answer, split_units(answer, passages))

    @torch.inference_mode()
    def rank_units(self, answer: str, units: Sequence[Unit]) -> dict[Unit, float]:
        """Rank in rounds. The best of each round go on, until those that are left fit one window."""
        sizes = dict(zip(units, map(len, self._pieces(answer, units)[1:]), strict=True))
        chances: dict[Unit, float] = {}
        device, left = self.backbone.device, list(units)
        while left:
            heats = list(_windows(left, sizes))
            with torch.autocast(device.type, torch.bfloat16, enabled=has_native_bf16(device)):
                readings = self.forward([(answer, heat) for heat in heats])
            for heat, reading in zip(heats, readings, strict=True):
                chances.update(zip(heat, reading.logits.sigmoid().tolist(), strict=True))
            if len(heats) == 1:
                break
            leaders = list(_windows(sorted(left, key=lambda unit: -chances[unit]), sizes))
            kept = {unit for window in leaders[: max(len(heats) // 4, 1)] for unit in window}
            left = [unit for unit in left if unit in kept]
        return dict(sorted(chances.items(), key=lambda item: -item[1]))

    def _pieces(self, answer: str, units: Sequence[Unit]) -> list[Tokens]:
        return [self.backbone.piece(text, _UNIT_TOKENS) for text in ranker_prompt(answer, units)]


def select(ranking: dict[Unit, float], *, from_every_passage: bool) -> list[Unit]:
    """The leading units, as many as give the highest expected F1."""
    best_of = {unit.passage: unit for unit in reversed(ranking)}
    forced = [unit for unit in ranking if from_every_passage and best_of[unit.passage] == unit]
    order = forced + [unit for unit in ranking if unit not in forced]
    expected = math.fsum(ranking.values())
    found = list(accumulate(ranking[unit] for unit in order[:_MOST_SELECTED]))
    counts = range(min(max(len(forced), 1), _MOST_SELECTED), len(found) + 1)
    return order[: max(counts, key=lambda count: found[count - 1] / (count + expected), default=0)]


def _windows(units: Sequence[Unit], sizes: dict[Unit, int]) -> Iterator[list[Unit]]:
    window: list[Unit] = []
    for unit in units:
        if window and sum(sizes[item] for item in (*window, unit)) > WINDOW:
            yield window
            window = []
        window.append(unit)
    yield window
