"""Loading and saving a model folder's weights."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from peft import LoraConfig, LoraModel
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from transformers import AutoModelForSeq2SeqLM

from hopsmith.models.backbone import Backbone
from hopsmith.models.e2eqr import E2EQR
from hopsmith.models.hub import best_device, load_pretrained, loading, quietly
from hopsmith.models.kernels import prepare_decoding
from hopsmith.models.manifest import MANIFEST, Manifest, find_model
from hopsmith.models.nene import NENE
from hopsmith.models.one_pass import OnePass
from hopsmith.output import replacing

ADAPTER = "adapter.safetensors"
RANKER = "ranker.safetensors"

Writer = E2EQR | OnePass | NENE


def load_writer(name: str | Path) -> Writer:
    """A model ready to write. The last one is kept, so that repeated calls load nothing."""
    folder, manifest = find_model(name)
    return _load_writer(folder.resolve(), manifest.model_dump_json())


@lru_cache(maxsize=1)
def _load_writer(folder: Path, manifest_json: str) -> Writer:
    manifest = Manifest.model_validate_json(manifest_json)
    writer, adapter = _load(manifest, folder)
    if adapter:
        with quietly():
            adapter.merge_and_unload()
    prepare_decoding(writer.stream.backbone.model)
    return writer.to(best_device()).eval()


def load_trainable(manifest: Manifest, folder: Path | None) -> Writer:
    """The model in `folder`, or else a new one on the manifest's base."""
    # On a CPU, the fused attention kernel's backward pass is slower than the plain one.
    return _load(manifest, folder, "eager" if best_device() == "cpu" else None)[0]


def trainable_weights(model: nn.Module) -> dict[str, Tensor]:
    return {name: weight.detach() for name, weight in model.named_parameters() if weight.requires_grad}


def set_weights(model: nn.Module, weights: dict[str, Tensor]) -> None:
    targets = trainable_weights(model)
    if targets.keys() != weights.keys():
        raise ValueError("the weights do not fit the base model")
    for name, target in targets.items():
        target.copy_(weights[name])


def save_model(writer: Writer, manifest: Manifest, folder: Path) -> None:
    """The manifest is written last, so a folder that has one is whole."""
    backbone = writer.stream.backbone
    if isinstance(writer, NENE):
        save_file(trainable_weights(writer.ranker.head), folder / RANKER)
    if manifest.lora_rank:
        weights = {name: weight.half().cpu() for name, weight in trainable_weights(backbone.model).items()}
        save_file(weights, folder / ADAPTER)
    else:
        with quietly():
            backbone.model.save_pretrained(folder)
            backbone.tokenizer.save_pretrained(folder)
    with replacing(folder / MANIFEST) as scratch:
        scratch.write_text(manifest.model_dump_json(indent=1) + "\n", encoding="utf-8")


def _load(manifest: Manifest, folder: Path | None, attention: str | None = None) -> tuple[Writer, Any]:
    rank = manifest.lora_rank
    model, tokenizer = load_pretrained(
        AutoModelForSeq2SeqLM, str(folder) if folder and not rank else manifest.base, attention=attention
    )
    adapter = None
    if rank:
        with loading(folder or manifest.base):
            adapter = LoraModel(
                model, LoraConfig(r=rank, lora_alpha=rank, target_modules="all-linear"), "default"
            )
            if folder:
                set_weights(model, load_file(folder / ADAPTER))
    return _writer(manifest, Backbone(model, tokenizer), folder), adapter


def _writer(manifest: Manifest, backbone: Backbone, folder: Path | None) -> Writer:
    if manifest.method == "e2eqr":
        return E2EQR(backbone, manifest.e2eqr)
    if manifest.method == "one-pass":
        return OnePass(backbone)
    writer = NENE(backbone, manifest.nene)
    # A model of another method lends its backbone, and the head starts anew.
    if folder and find_model(folder)[1].method == "nene":
        with loading(folder):
            set_weights(writer.ranker.head, load_file(folder / RANKER))
    return writer
