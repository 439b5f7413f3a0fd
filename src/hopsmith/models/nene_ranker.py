"""NENE's ranker: the encoder reads a pool of units, and a linear head corrects the prior of each."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import torch
from torch import Tensor, nn

from hopsmith.chains.units import Ranking, best_first, prior_ranking, split_units
from hopsmith.models.backbone import Backbone, Tokens
from hopsmith.models.prompts import ranker_prompt
from hopsmith.records import Passage, Unit

# The tokens of units that are read together. A longer pool is ranked in rounds.
WINDOW = 400
_UNIT_TOKENS = 192
# Slows the head's learning to the pace of the adapter's.
_HEAD_GAIN = 1 / 8
# A unit whose prior chance is under this share of the best one's keeps that chance, and is not read.
_WORTH_READING = 0.05


@dataclass(frozen=True)
class Reading:
    # Each unit's log-odds of being essential, `[units]`.
    logits: Tensor
    # The mean of the input's encoder states, `[width]`.
    embedding: Tensor


class Ranker(nn.Module):
    def __init__(self, backbone: Backbone, *, uses_prior: bool) -> None:
        super().__init__()
        self.backbone = backbone
        self.uses_prior = uses_prior
        self.head = nn.Linear(backbone.width, 1)
        for weight in self.head.parameters():
            nn.init.zeros_(weight)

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
            logits = _HEAD_GAIN * self.head(nn.functional.layer_norm(means, means.shape[-1:]))[:, 0].float()
            if self.uses_prior:
                logits = logits + logits.new_tensor([unit.prior for unit in units])
            readings.append(Reading(logits, states.float().mean(0)))
        return readings

    def rank(self, answer: str, passages: Iterable[Passage]) -> Ranking:
        """Each unit's chance of being essential, best first, whatever order the passages come in."""
        return self.rank_units(answer, split_units(answer, passages))

    @torch.inference_mode()
    def rank_units(self, answer: str, units: Sequence[Unit]) -> Ranking:
        """Rank in rounds. The best of each round go on, until those that are left fit one window."""
        chances = prior_ranking(units)
        least = _WORTH_READING * max(chances.values(), default=0) * self.uses_prior
        left = [unit for unit in units if chances[unit] >= least]
        sizes = dict(zip(left, map(len, self._pieces(answer, left)[1:]), strict=True))
        while left:
            heats = list(_windows(left, sizes))
            readings = self.forward([(answer, heat) for heat in heats])
            for heat, reading in zip(heats, readings, strict=True):
                chances.update(zip(heat, reading.logits.sigmoid().tolist(), strict=True))
            if len(heats) == 1:
                break
            leaders = list(_windows(sorted(left, key=lambda unit: -chances[unit]), sizes))
            kept = {unit for window in leaders[: max(len(heats) // 4, 1)] for unit in window}
            left = [unit for unit in left if unit in kept]
        return best_first(chances)

    def _pieces(self, answer: str, units: Sequence[Unit]) -> list[Tokens]:
        return [self.backbone.piece(text, _UNIT_TOKENS) for text in ranker_prompt(answer, units)]


def _windows(units: Sequence[Unit], sizes: dict[Unit, int]) -> Iterator[list[Unit]]:
    window: list[Unit] = []
    for unit in units:
        if window and sum(sizes[item] for item in (*window, unit)) > WINDOW:
            yield window
            window = []
        window.append(unit)
    yield window
