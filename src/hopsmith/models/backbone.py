"""A T5 or BART model and its tokenizer. Every call into transformers' model code is made here."""

import inspect
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import torch
from torch import Tensor, nn
from transformers import DynamicCache, EncoderDecoderCache
from transformers.activations import NewGELUActivation
from transformers.modeling_outputs import BaseModelOutput

from hopsmith.models.batching import like_lengths

Tokens = list[int]
Cache = EncoderDecoderCache


class Backbone(nn.Module):
    def __init__(self, model: Any, tokenizer: Any) -> None:
        super().__init__()
        self.model = model
        self.tokenizer = tokenizer
        self.start: int = model.config.decoder_start_token_id
        self.end: int = tokenizer.eos_token_id
        frame = tokenizer("").input_ids
        # BART opens every text with a token of its own.
        self.opening: Tokens = frame[:-1]
        self.width: int = model.config.d_model
        self.unwritable = [token for token in tokenizer.all_special_ids if token not in frame]
        self.unwritable += range(len(tokenizer), model.config.vocab_size)
        self._spellable: dict[str, bool] = {}
        arguments = inspect.signature(model.get_decoder().forward).parameters
        self.cache_argument = "cache" if "cache" in arguments else "past_key_values"
        for module in model.modules():
            if isinstance(getattr(module, "act", None), NewGELUActivation):
                module.act = nn.GELU(approximate="tanh")  # the same function in one kernel, not eight

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    @cached_property
    def word_endings(self) -> Tokens:
        """The tokens that add letters to the word before them. T5 and BART mark the others with ▁ and Ġ."""
        pieces = self.tokenizer.get_vocab().items()
        return [token for piece, token in pieces if piece[0].isalnum() and piece[0] != "Ġ"]

    def tokenize(self, text: str, limit: int) -> Tokens:
        """The text's tokens, closed by the end token. A "</s>" in the text stays text."""
        tokens: Tokens = self.tokenizer(
            text, truncation=True, max_length=limit, split_special_tokens=True
        ).input_ids
        return tokens

    def piece(self, text: str, limit: int) -> Tokens:
        """The tokens of a text that is to stand inside a longer input."""
        return self.tokenize(text, limit)[len(self.opening) : -1]

    def detokenize(self, tokens: Tokens) -> str:
        text: str = self.tokenizer.decode(
            tokens, skip_special_tokens=True, clean_up_tokenization_spaces=False
        )
        return text.strip()

    def can_spell(self, char: str) -> bool:
        if char not in self._spellable:
            self._spellable[char] = self.detokenize(self.tokenize(char, 16)) == char
        return self._spellable[char]

    def pad(self, rows: Sequence[Sequence[int]], value: int) -> Tensor:
        width = max(map(len, rows))
        return torch.tensor([[*row, *[value] * (width - len(row))] for row in rows], device=self.device)

    def encode(self, inputs: Sequence[Tokens]) -> list[Tensor]:
        """Encode each input alone, and equal inputs once. Returns one `[length, width]` tensor an input."""
        encodings = {}
        for group in like_lengths(map(tuple, inputs)):
            padded = self.pad(group, -1)
            output = self.model.get_encoder()(input_ids=padded.clamp(min=0), attention_mask=padded >= 0)
            for tokens, states in zip(group, output.last_hidden_state, strict=True):
                encodings[tokens] = states[: len(tokens)]
        return [encodings[tuple(tokens)] for tokens in inputs]

    def decode(
        self, tokens: Tensor, memory: Tensor, visible: Tensor, earlier: Tensor | None, cache: Cache | None
    ) -> Tensor:
        """Logits `[batch, length, vocabulary]` for `tokens` `[batch, length]`.

        `memory` is `[batch, source, width]`. `visible` `[batch, length, source]` masks cross-attention, and
        `earlier` `[batch, length, stream]` takes the place of the causal mask.
        """

        def additive(mask: Tensor) -> Tensor:
            zeros = torch.zeros_like(mask, dtype=memory.dtype)
            return zeros.masked_fill(~mask, torch.finfo(memory.dtype).min)[:, None]

        logits: Tensor = self.model(
            encoder_outputs=BaseModelOutput(last_hidden_state=memory),
            attention_mask=additive(visible),
            decoder_attention_mask=None if earlier is None else additive(earlier),
            decoder_input_ids=tokens,
            use_cache=cache is not None,
            **{self.cache_argument: cache},
        ).logits
        return logits

    @staticmethod
    def new_cache() -> Cache:
        return EncoderDecoderCache(DynamicCache(), DynamicCache())

    @staticmethod
    def keep_rows(cache: Cache, rows: Tensor) -> None:
        cache.batch_select_indices(rows)
