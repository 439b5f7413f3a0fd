"""A small pretrained encoder with an adapter of ours, which sorts texts into classes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, LoraModel
from safetensors.torch import load_file
from torch import Tensor, nn
from transformers import AutoModelForSequenceClassification, AutoModelForTokenClassification

from hopsmith.models.batching import like_lengths
from hopsmith.models.folder import set_weights
from hopsmith.models.hub import for_reading, load_pretrained, quietly
from hopsmith.models.manifest import SHIPPED

# One text, or a pair.
Texts = tuple[str, ...]


@dataclass(frozen=True)
class Design:
    name: str
    base: str
    tokens: int
    # The adapter's rank, and the modules and layers that it changes.
    rank: int
    modules: tuple[str, ...]
    layers: range
    # Where set, the class is read at these marks in the text and not at its start.
    marks: tuple[str, ...] = ()

    @property
    def weights(self) -> Path:
        return SHIPPED / f"{self.name}.safetensors"


class Classifier(nn.Module):
    def __init__(self, design: Design) -> None:
        super().__init__()
        self.tokens = design.tokens
        kind = AutoModelForTokenClassification if design.marks else AutoModelForSequenceClassification
        self.model, self.tokenizer = load_pretrained(kind, design.base)
        self.marks = [self.tokenizer(f" {mark}").input_ids[1] for mark in design.marks]
        settings = LoraConfig(
            r=design.rank,
            lora_alpha=2 * design.rank,
            target_modules=list(design.modules),
            layers_to_transform=list(design.layers),
        )
        with quietly():
            self.adapter: Any = LoraModel(self.model, settings, "default")
        self.model.classifier.requires_grad_()

    def logits(self, inputs: Sequence[Texts]) -> Tensor:
        """`[inputs, classes]`"""
        rows = [
            tuple(
                self.tokenizer(
                    *texts, truncation=True, max_length=self.tokens, split_special_tokens=True
                ).input_ids
            )
            for texts in inputs
        ]
        found: dict[tuple[int, ...], Tensor] = {}
        for group in like_lengths(rows):
            padded = self.tokenizer.pad({"input_ids": list(map(list, group))}, return_tensors="pt")
            logits = self.model(**padded.to(self.model.device)).logits.float()
            if self.marks:
                is_mark = torch.isin(padded.input_ids, padded.input_ids.new_tensor(self.marks))[..., None]
                logits = (logits * is_mark).sum(1) / is_mark.sum(1).clamp(min=1)
            found.update(zip(group, logits, strict=True))
        return torch.stack([found[row] for row in rows])

    def forward(self, cases: Sequence[tuple[Texts, Sequence[float]]]) -> Tensor:
        """The loss of each case, which is an input with its chance of each class. `[batch]`"""
        logits = self.logits([texts for texts, _ in cases])
        labels = logits.new_tensor([chances for _, chances in cases])
        return nn.functional.cross_entropy(logits, labels, reduction="none")


@torch.inference_mode()
def classify(design: Design, inputs: Sequence[Texts]) -> list[list[float]]:
    """Each input's chance of each class, to three places."""
    if not inputs:
        return []
    chances: list[list[float]] = _load(design).logits(inputs).double().softmax(-1).round(decimals=3).tolist()
    return chances


@cache
def _load(design: Design) -> Classifier:
    classifier = Classifier(design)
    set_weights(classifier.model, load_file(design.weights))
    with quietly():
        classifier.adapter.merge_and_unload()
    return for_reading(classifier)
