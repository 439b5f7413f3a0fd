"""E2EQR (Hwang, Kim and Lee, 2024): write a one-hop question, then rewrite it once per document."""

from collections.abc import Sequence

from torch import Tensor, nn

from hopsmith.chains.arrangement import task_chain
from hopsmith.chains.evidence import focus
from hopsmith.models.backbone import Backbone
from hopsmith.models.prompts import step_prompts
from hopsmith.models.settings import Accumulation
from hopsmith.models.stream import Guide, Stream
from hopsmith.records import Chain, Draft, Labelled, Task

PROMPT_TOKENS = 256


class E2EQR(nn.Module):
    def __init__(self, backbone: Backbone, accumulation: Accumulation) -> None:
        super().__init__()
        self.stream = Stream(backbone, prompt_tokens=PROMPT_TOKENS, accumulation=accumulation)

    def write(self, chains: Sequence[Chain], guide: Guide | None = None) -> list[tuple[str, ...]]:
        """One ladder of questions for each chain."""
        return self.stream.write([step_prompts(chain) for chain in chains], guide)

    def predict(self, tasks: Sequence[Task]) -> list[Draft]:
        ladders = self.write([focus(task_chain(task)) for task in tasks])
        return [Draft(ladder[-1], ladder) for ladder in ladders]

    def forward(self, examples: Sequence[Labelled]) -> Tensor:
        lessons = [self.stream.lesson(step_prompts(example.chain), example.questions) for example in examples]
        return self.stream.forward(lessons)
