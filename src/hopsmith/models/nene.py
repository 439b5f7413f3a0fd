"""NENE (Kim, Park, Lee and Lee, 2024): one model selects the essential sentences and writes the question."""

import random
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

import torch
from torch import Tensor, nn

from hopsmith.chains.units import select_units, split_units
from hopsmith.models.backbone import Backbone
from hopsmith.models.nene_inputs import draw, draw_inputs
from hopsmith.models.nene_ranker import Ranker
from hopsmith.models.one_pass import climb, plain_stream
from hopsmith.models.prompts import generator_prompt, hop_texts, unit_text
from hopsmith.models.settings import InputKind, NeneSettings
from hopsmith.models.stream import Guide, Lesson
from hopsmith.records import Chain, Draft, Labelled, Task, Unit

# The most non-essential units that the generator reads.
_BESIDE = 2
# In training, the chance that a unit's mark is wrong, as the ranker's will be at times.
_SLIP = 0.1
_NEGATIVES: tuple[InputKind, ...] = ("easy_negative", "hard_negative")


def ranker_loss(logits: Tensor, units: Sequence[Unit], essential: Collection[Unit]) -> Tensor:
    """The mean negative log-likelihood of the units' labels. `[units] -> []`

    A unit counts once however many inputs hold it, or the essential ones would seem commoner than they are.
    """
    counts = Counter(units)
    labels = logits.new_tensor([unit in essential for unit in units])
    weights = logits.new_tensor([1 / (counts[unit] * len(counts)) for unit in units])
    return nn.functional.binary_cross_entropy_with_logits(logits, labels, weights, reduction="sum")


def order_loss(anchor: Tensor, positive: Tensor, negatives: Tensor, *, margin: float) -> Tensor:
    """`max(0, d(anchor, positive) - d(anchor, negative) + margin)`, averaged over `[negatives, width]`."""
    return torch.relu(
        torch.dist(anchor, positive) - torch.linalg.norm(anchor - negatives, dim=-1) + margin
    ).mean()


class NENE(nn.Module):
    def __init__(self, backbone: Backbone, settings: NeneSettings) -> None:
        super().__init__()
        self.settings = settings
        self.ranker = Ranker(backbone, uses_prior=settings.prior)
        self.stream = plain_stream(backbone)

    def write(self, chains: Sequence[Chain], guide: Guide | None = None) -> list[tuple[str, ...]]:
        """One ladder for each chain, so that the checks can climb it."""
        return climb(self.stream, _rung_prompt, chains, guide)

    def predict(self, tasks: Sequence[Task]) -> list[Draft]:
        return self.draft(tasks, [split_units(task.answer, task.passages) for task in tasks])

    def draft(self, tasks: Sequence[Task], pools: Sequence[Sequence[Unit]]) -> list[Draft]:
        """Select and write, reading each task's units in the order given."""
        prompts, selections = [], []
        for task, units in zip(tasks, pools, strict=True):
            selected, shown = list(units), list(units)
            if task.context != "facts":
                ranking = self.ranker.rank_units(task.answer, units)
                selected = select_units(ranking, from_every_passage=task.context == "paragraphs")
                beside = [unit for unit in ranking if unit not in selected][
                    : _BESIDE * self.settings.non_essential
                ]
                shown = [unit for unit in units if unit in selected or unit in beside]
            prompts.append([_pool_prompt(task.answer, shown, selected)])
            selections.append(() if task.context == "facts" else tuple(selected))
        return [
            Draft(question, selected=selected)
            for (question,), selected in zip(self.stream.write(prompts), selections, strict=True)
        ]

    def forward(self, examples: Sequence[Labelled]) -> Tensor:
        """Each example's `generator + ranker_weight * ranker + order_weight * order`, `[batch]`."""
        rng = random.Random(int(torch.randint(1 << 62, ())))
        inputs = [self._ranker_inputs(example, rng) for example in examples]
        lessons = [self._lesson(example, rng) for example in examples]
        generator = self.stream.forward(lessons)
        ranker, order = self.ranking_losses(examples, inputs)
        return generator + self.settings.ranker_weight * ranker + self.settings.order_weight * order

    def ranking_losses(
        self, examples: Sequence[Labelled], inputs: Sequence[Mapping[InputKind, Sequence[Unit]]]
    ) -> tuple[Tensor, Tensor]:
        """The ranker's loss and the order loss, each `[batch]`. Each is 0 without its inputs."""
        pairs = list(zip(examples, inputs, strict=True))
        readings = iter(
            self.ranker(
                [(example.chain[0].target, units) for example, kinds in pairs for units in kinds.values()]
            )
        )
        ranker, order = (torch.zeros(len(pairs), device=self.stream.backbone.device) for _ in range(2))
        for at, (example, kinds) in enumerate(pairs):
            read = {kind: next(readings) for kind in kinds}
            if ranked := [kind for kind in self.settings.ranker_inputs if kind in kinds]:
                logits = torch.cat([read[kind].logits for kind in ranked])
                units = [unit for kind in ranked for unit in kinds[kind]]
                ranker[at] = ranker_loss(logits, units, example.essential)
            negatives = [read[kind].embedding for kind in _NEGATIVES if kind in read]
            if negatives and self.settings.order_weight:
                anchor, positive = read["anchor"].embedding, read["positive"].embedding
                order[at] = order_loss(anchor, positive, torch.stack(negatives), margin=self.settings.margin)
        return ranker, order

    def _ranker_inputs(self, example: Labelled, rng: random.Random) -> dict[InputKind, list[Unit]]:
        if not (example.trains_ranker and example.essential):
            return {}
        inputs = draw_inputs(example.essential, example.non_essential, rng)
        return {
            kind: units
            for kind, units in inputs.items()
            if self.settings.order_weight or kind in self.settings.ranker_inputs
        }

    def _lesson(self, example: Labelled, rng: random.Random) -> Lesson:
        """The question from a positive, or else one rung of a labelled ladder."""
        if len(example.questions) > 1:
            step = rng.randrange(len(example.questions))
            return self.stream.lesson(
                [_rung_prompt(example.chain[: step + 1], rng)], [example.questions[step]]
            )
        units = selected = list(example.essential)
        if self.settings.non_essential:
            units = units + draw(example.non_essential, rng.randint(1, _BESIDE), rng)
            selected = [unit for unit in units if (unit in example.essential) != (rng.random() < _SLIP)]
        prompt = _pool_prompt(example.chain[0].target, rng.sample(units, len(units)), selected)
        return self.stream.lesson([prompt], example.questions)


def _pool_prompt(answer: str, units: Sequence[Unit], selected: Collection[Unit]) -> str:
    return generator_prompt(answer, [(unit_text(unit, answer), unit in selected) for unit in units])


def _rung_prompt(chain: Chain, rng: random.Random | None = None) -> str:
    texts = hop_texts(chain)
    if rng:
        rng.shuffle(texts)
    return generator_prompt(chain[0].target, [(text, True) for text in texts], chain)
