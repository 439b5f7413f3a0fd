"""The one decoding loop and the one generator loss, for every method.

An example is one decoder stream, `start q1 start q2 ... start qN`, over its prompts' concatenated encodings.
With one prompt, that is an ordinary encoder-decoder.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from hopsmith.models.backbone import Backbone, Cache, Tokens
from hopsmith.models.settings import Accumulation
from hopsmith.models.spelling import Spelling

QUESTION_TOKENS = 80

# Given a row and its questions so far, the words that its next question must start with.
Guide = Callable[[int, tuple[str, ...]], str]

_NO_STEP = 1 << 20
_NO_LABEL = -100


@dataclass(frozen=True)
class Lesson:
    """Prompts in tokens, with the final question or with a question for every prompt."""

    prompts: list[Tokens]
    questions: list[Tokens]


def accumulated_cross_attention(query_steps: Tensor, memory_steps: Tensor, *, accumulate: bool) -> Tensor:
    """A token of question t sees encodings 1..t, or without accumulation only encoding t.

    `[batch, length], [batch, source] -> [batch, length, source]`
    """
    compare = torch.le if accumulate else torch.eq
    return compare(memory_steps[:, None, :], query_steps[:, :, None])


def accumulated_self_attention(steps: Tensor, length: int, *, accumulate: bool) -> Tensor | None:
    """A token of question t sees questions 1..t (no mask), or without accumulation only question t.

    For the stream's last `length` tokens: `[batch, stream] -> [batch, length, stream]`
    """
    return None if accumulate else (steps[:, :, None] == steps[:, None, :]).tril()[:, -length:]


class Stream(nn.Module):
    def __init__(self, backbone: Backbone, *, prompt_tokens: int, accumulation: Accumulation) -> None:
        super().__init__()
        self.backbone = backbone
        self.prompt_tokens = prompt_tokens
        self.accumulation = accumulation

    @torch.inference_mode()
    def write(self, prompts: Sequence[Sequence[str]], guide: Guide | None = None) -> list[tuple[str, ...]]:
        """A question for each prompt of each row, decoded greedily after the words that `guide` dictates."""
        if not prompts:
            return []
        backbone = self.backbone
        spellings, lessons = zip(*(self._spell(row, ()) for row in prompts), strict=True)

        def as_text(row: int, ladder: list[Tokens]) -> tuple[str, ...]:
            return tuple(spellings[row].restore(backbone.detokenize(tokens)) for tokens in ladder)

        def opening(row: int, ladder: list[Tokens]) -> Tokens:
            words = guide(row, as_text(row, ladder)) if guide else ""
            return backbone.tokenize(spellings[row].hide(words), QUESTION_TOKENS)[:-1] if words else []

        ladders = self.rewrite(*self.encode(lessons), [len(row) for row in prompts], opening)
        return [as_text(row, ladder) for row, ladder in enumerate(ladders)]

    def lesson(self, prompts: Sequence[str], questions: Sequence[str]) -> Lesson:
        return self._spell(prompts, questions)[1]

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
        logits = self._decode(pad(streams, self.backbone.start), pad(steps, 0), memory, memory_steps)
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
        cache, steps = backbone.new_cache(), memory_steps[:, :0]
        while rows:
            tokens = backbone.pad([drafts[row][-1:] or [backbone.start] for row in rows], 0)
            steps = torch.cat([steps, backbone.pad([[len(ladders[row])] for row in rows], 0)], dim=1)
            logits = self._decode(tokens, steps, memory, memory_steps, cache)[:, -1]
            logits[:, backbone.unwritable] = -torch.inf
            for at, row in enumerate(rows):
                if 0 < len(drafts[row]) == len(dictated[row]):  # the last dictated word is whole
                    logits[at, backbone.word_endings] = -torch.inf
            for row, best in zip(rows, logits.argmax(-1).tolist(), strict=True):
                if len(ladders[row]) == counts[row]:
                    continue
                if not drafts[row]:
                    dictated[row] = opening(row, ladders[row])
                token = [*dictated[row][len(drafts[row]) :], best][0]
                if token == backbone.end or len(drafts[row]) + 1 == QUESTION_TOKENS:
                    ladders[row].append([*drafts[row], backbone.end])
                    drafts[row] = []
                else:
                    drafts[row].append(token)
            live = [at for at, row in enumerate(rows) if len(ladders[row]) < counts[row]]
            # Dropping rows copies the whole cache, so wait until it saves a quarter of the work.
            if 4 * len(live) <= 3 * len(rows):
                rows = [rows[at] for at in live]
                steps, memory, memory_steps = steps[live], memory[live], memory_steps[live]
                backbone.keep_rows(cache, torch.tensor(live, dtype=torch.long, device=memory.device))
        return ladders

    def _decode(
        self, tokens: Tensor, steps: Tensor, memory: Tensor, memory_steps: Tensor, cache: Cache | None = None
    ) -> Tensor:
        """Logits for `tokens`, which end a stream whose tokens belong to `steps`."""
        length, settings = tokens.shape[1], self.accumulation
        visible = accumulated_cross_attention(
            steps[:, -length:], memory_steps, accumulate=settings.cross_attention
        )
        earlier = accumulated_self_attention(steps, length, accumulate=settings.self_attention)
        return self.backbone.decode(tokens, memory, visible, earlier, cache)

    def _spell(self, prompts: Sequence[str], questions: Sequence[str]) -> tuple[Spelling, Lesson]:
        spelling = Spelling([*prompts, *questions], self.backbone.can_spell)
        return spelling, Lesson(
            [self.backbone.tokenize(spelling.hide(prompt), self.prompt_tokens) for prompt in prompts],
            [self.backbone.tokenize(spelling.hide(question), QUESTION_TOKENS) for question in questions],
        )
