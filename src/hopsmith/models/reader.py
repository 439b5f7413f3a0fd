"""An extractive one-hop reader, which the checks use to answer a ladder's questions."""

from functools import cache
from typing import Any

import torch
from transformers import AutoModelForQuestionAnswering

from hopsmith.models.hub import for_reading, load_pretrained

READER = "deepset/tinyroberta-squad2"
_TOKENS = 384
_ANSWER_TOKENS = 30


@torch.inference_mode()
def read(question: str, text: str) -> str:
    """The span of `text` that answers the question best, or "" if none does."""
    model, tokenizer = _load()
    inputs = tokenizer(
        question, text, truncation=True, max_length=_TOKENS, split_special_tokens=True, return_tensors="pt"
    )
    output = model(**inputs.to(model.device))
    # [start, end]. The first token, as both, stands for no answer.
    scores = (output.start_logits[0, :, None].float() + output.end_logits[0, None, :]).cpu()
    in_text = torch.tensor([part == 1 for part in inputs.sequence_ids()])
    allowed = (in_text[:, None] & in_text[None, :]).triu().tril(_ANSWER_TOKENS)
    allowed[0, 0] = True
    start, end = divmod(int(scores.masked_fill(~allowed, -torch.inf).argmax()), len(in_text))
    return text[inputs.token_to_chars(start).start : inputs.token_to_chars(end).end] if start else ""


@cache
def _load() -> tuple[Any, Any]:
    model, tokenizer = load_pretrained(AutoModelForQuestionAnswering, READER)
    return for_reading(model), tokenizer
