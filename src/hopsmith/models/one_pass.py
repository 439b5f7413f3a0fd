"""The baseline of both papers: the backbone reads all the documents at once and writes the question."""

from collections.abc import Callable, Sequence

from torch import Tensor, nn

from hopsmith.chains.arrangement import task_chain
from hopsmith.chains.evidence import focus
from hopsmith.models.backbone import Backbone
from hopsmith.models.prompts import one_pass_prompt
from hopsmith.models.settings import Accumulation
from hopsmith.models.stream import Guide, Stream
from hopsmith.records import Chain, Draft, Labelled, Task

PROMPT_TOKENS = 768


def plain_stream(backbone: Backbone) -> Stream:
    return Stream(backbone, prompt_tokens=PROMPT_TOKENS, accumulation=Accumulation())


def climb(
    stream: Stream, prompt: Callable[[Chain], str], chains: Sequence[Chain], guide: Guide | None
) -> list[tuple[str, ...]]:
    """Ladders from a model that writes in one pass: rung t is its question for the first t hops."""
    ladders: list[tuple[str, ...]] = [() for _ in chains]
    rows: list[int] = []

    def opening(at: int, _: tuple[str, ...]) -> str:
        return guide(rows[at], ladders[rows[at]]) if guide else ""

    while rows := [row for row, chain in enumerate(chains) if len(ladders[row]) < len(chain)]:
        prompts = [[prompt(chains[row][: len(ladders[row]) + 1])] for row in rows]
        for row, rung in zip(rows, stream.write(prompts, opening), strict=True):
            ladders[row] += rung
    return ladders


class OnePass(nn.Module):
    def __init__(self, backbone: Backbone) -> None:
        super().__init__()
        self.stream = plain_stream(backbone)

    def write(self, chains: Sequence[Chain], guide: Guide | None = None) -> list[tuple[str, ...]]:
        return climb(self.stream, one_pass_prompt, chains, guide)

    def predict(self, tasks: Sequence[Task]) -> list[Draft]:
        prompts = [[one_pass_prompt(focus(task_chain(task)))] for task in tasks]
        return [Draft(question) for (question,) in self.stream.write(prompts)]

    def forward(self, examples: Sequence[Labelled]) -> Tensor:
        return self.stream.forward(
            [self.stream.lesson([one_pass_prompt(item.chain)], item.questions[-1:]) for item in examples]
        )
