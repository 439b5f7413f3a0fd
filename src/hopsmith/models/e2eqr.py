"""E2EQR (Hwang, Kim and Lee, 2024): write a one-hop question, then rewrite it once per document.

An example is one decoder stream, `start q1 start q2 ... start qN`, over the steps' concatenated encodings.
Accumulated self-attention is then the decoder's ordinary causal attention, and accumulated
cross-attention is a mask.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from hopsmith.models.backbone import Backbone, Tokens
from hopsmith.models.prompts import step_prompts
from hopsmith.models.spelling import Spelling
from hopsmith.records import Chain

PROMPT_TOKENS = 256
QUESTION_TOKENS = 80

# Given a row and its questions so far, the words that its next question must start with.
Guide = Callable[[int, tuple[str, ...]], str]

_NO_STEP = 1 << 20
_NO_LABEL = -100


@dataclass(frozen=True)
class Lesson:
    """A chain in tokens, with its final question or with a question for every step."""

    prompts: list[Tokens]
    questions: list[Tokens]


def accumulated_cross_attention(query_steps: Tensor, memory_steps: Tensor) -> Tensor:
    """A token of question t sees encodings 1..t.

    `[batch, length], [batch, source] -> [batch, length, source]`
    """
    return memory_steps[:, None, :] <= query_steps[:, :, None]


class E2EQR(nn.Module):
    def __init__(self, backbone: Backbone) -> None:
        super().__init__()
        self.backbone = backbone

    @torch.inference_mode()
    def write(self, chains: Sequence[Chain], guide: Guide | None = None) -> list[tuple[str, ...]]:
        """One ladder of questions for each chain, decoded greedily after the words that `guide` dictates."""
        if not chains:
            return []
        backbone = self.backbone
        spellings, lessons = zip(*(self._spell(chain, ()) for chain in chains), strict=True)

        def as_text(row: int, ladder: list[Tokens]) -> tuple[str, ...]:
            return tuple(spellings[row].restore(backbone.detokenize(tokens)) for tokens in ladder)

        def opening(row: int, ladder: list[Tokens]) -> Tokens:
            words = guide(row, as_text(row, ladder)) if guide else ""
            return backbone.tokenize(spellings[row].hide(words), QUESTION_TOKENS)[:-1] if words else []

        ladders = self.rewrite(*self.encode(lessons), [len(chain) for chain in chains], opening)
        return [as_text(row, ladder) for row, ladder in enumerate(ladders)]

    def lesson(self, chain: Chain, questions: Sequence[str]) -> Lesson:
        return self._spell(chain, questions)[1]

    def forward(self, lessons: Sequence[Lesson]) -> Tensor:
        """Each lesson's loss, `[batch]`: the mean negative log-likelihood of its labelled tokens.

        The model decodes the unlabelled questions. The gradient reaches them through their keys and values.
        """
        memory, memory_steps = self.encode(lessons)
        unlabelled = [len(lesson.prompts) - len(lesson.questions) for lesson in lessons]
        streams, steps, labels = [], [], []
        for lesson, written in zip(lessons, self.rewrite(memory, memory_steps, unlabelled), strict=True):
            ladder = written + lesson.questions
            streams.append([token for question in ladder for token in (self.backbone.start, *question[:-1])])
            steps.append([step for step, question in enumerate(ladder) for _ in question])
            labels.append(
                [_NO_LABEL] * sum(map(len, written)) + [token for q in lesson.questions for token in q]
            )
        pad = self.backbone.pad
        visible = accumulated_cross_attention(pad(steps, 0), memory_steps)
        logits = self.backbone.decode(pad(streams, self.backbone.start), memory, visible)
        targets = pad(labels, _NO_LABEL)
        labelled = targets != _NO_LABEL
        losses = nn.functional.cross_entropy(logits[labelled].float(), targets[labelled], reduction="none")
        return torch.stack([part.mean() for part in losses.split(labelled.sum(1).tolist())])

    def encode(self, lessons: Sequence[Lesson]) -> tuple[Tensor, Tensor]:
        """The concatenated encodings `[batch, source, width]`, and the step of each `[batch, source]`."""
        encodings = iter(self.backbone.encode([prompt for lesson in lessons for prompt in lesson.prompts]))
        memory = [torch.cat([next(encodings) for _ in lesson.prompts]) for lesson in lessons]
        steps = [[step for step, prompt in enumerate(lesson.prompts) for _ in prompt] for lesson in lessons]
        return pad_sequence(memory, batch_first=True), self.backbone.pad(steps, _NO_STEP)

    @torch.no_grad()
    def rewrite(
        self,
        memory: Tensor,
        memory_steps: Tensor,
        counts: Sequence[int],
        opening: Callable[[int, list[Tokens]], Tokens] = lambda row, ladder: [],
    ) -> list[list[Tokens]]:
        """Decode the first `counts[row]` questions of each row, each closed by the end token.

        A row moves on as soon as its own question ends, so no padding enters the cache.
        """
        backbone = self.backbone
        ladders: list[list[Tokens]] = [[] for _ in counts]
        drafts: list[Tokens] = [[] for _ in counts]
        dictated: list[Tokens] = [[] for _ in counts]
        rows = [row for row, count in enumerate(counts) if count]
        memory, memory_steps = memory[rows], memory_steps[rows]
        cache = backbone.new_cache()
        while rows:
            tokens = backbone.pad([drafts[row][-1:] or [backbone.start] for row in rows], 0)
            steps = backbone.pad([[len(ladders[row])] for row in rows], 0)
            logits = backbone.decode(tokens, memory, accumulated_cross_attention(steps, memory_steps), cache)[
                :, -1
            ]
            logits[:, backbone.unwritable] = -torch.inf
            for row, best in zip(rows, logits.argmax(-1).tolist(), strict=True):
                if len(ladders[row]) == counts[row]:
                    continue
                if not drafts[row]:
                    dictated[row] = opening(row, ladders[row])
                token = dictated[row].pop(0) if dictated[row] else best
                if token == backbone.end or len(drafts[row]) + 1 == QUESTION_TOKENS:
                    ladders[row].append([*drafts[row], backbone.end])
                    drafts[row] = []
                else:
                    drafts[row].append(token)
            live = [at for at, row in enumerate(rows) if len(ladders[row]) < counts[row]]
            # Dropping rows copies the whole cache, so wait until it saves a quarter of the work.
            if 4 * len(live) <= 3 * len(rows):
                rows, memory, memory_steps = [rows[at] for at in live], memory[live], memory_steps[live]
                backbone.keep_rows(cache, torch.tensor(live, dtype=torch.long, device=memory.device))
        return ladders

    def _spell(self, chain: Chain, questions: Sequence[str]) -> tuple[Spelling, Lesson]:
        prompts = step_prompts(chain)
        spelling = Spelling([*prompts, *questions], self.backbone.can_spell)
        return spelling, Lesson(
            [self.backbone.tokenize(spelling.hide(prompt), PROMPT_TOKENS) for prompt in prompts],
            [self.backbone.tokenize(spelling.hide(question), QUESTION_TOKENS) for question in questions],
        )
