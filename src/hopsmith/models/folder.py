"""Loading and saving weights. Only safetensors are read, so nothing is unpickled."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import snapshot_download, try_to_load_from_cache
from peft import LoraConfig, LoraModel
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer
from transformers.utils import logging as transformers_logging

from hopsmith.errors import InputError
from hopsmith.models.backbone import Backbone
from hopsmith.models.e2eqr import E2EQR
from hopsmith.models.manifest import MANIFEST, Manifest, find_model
from hopsmith.output import replacing
from hopsmith.progress import tell

ADAPTER = "adapter.safetensors"
_BASE_FILES = ["*.json", "*.safetensors", "merges.txt", "spiece.model"]


def load_writer(name: str | Path) -> E2EQR:
    """A model ready to write. The last one is kept, so that repeated calls load nothing."""
    folder, manifest = find_model(name)
    return _load_writer(folder.resolve(), manifest.model_dump_json())


@lru_cache(maxsize=1)
def _load_writer(folder: Path, manifest_json: str) -> E2EQR:
    manifest = Manifest.model_validate_json(manifest_json)
    backbone, adapter = _load(manifest, folder)
    if adapter:
        with _quietly():
            adapter.merge_and_unload()
    return E2EQR(backbone).to("cuda" if torch.cuda.is_available() else "cpu").eval()


def load_trainable(manifest: Manifest, folder: Path | None) -> E2EQR:
    """The model in `folder`, or else a new one on the manifest's base."""
    return E2EQR(_load(manifest, folder)[0])


def trainable_weights(model: nn.Module) -> dict[str, Tensor]:
    return {name: weight.detach() for name, weight in model.named_parameters() if weight.requires_grad}


def set_weights(model: nn.Module, weights: dict[str, Tensor]) -> None:
    targets = trainable_weights(model)
    if targets.keys() != weights.keys():
        raise ValueError("the weights do not fit the base model")
    for name, target in targets.items():
        target.copy_(weights[name])


def save_model(writer: E2EQR, manifest: Manifest, folder: Path) -> None:
    """The manifest is written last, so a folder that has one is whole."""
    backbone = writer.backbone
    if manifest.lora_rank:
        weights = {name: weight.half().cpu() for name, weight in trainable_weights(backbone.model).items()}
        save_file(weights, folder / ADAPTER)
    else:
        with _quietly():
            backbone.model.save_pretrained(folder)
            backbone.tokenizer.save_pretrained(folder)
    with replacing(folder / MANIFEST) as scratch:
        scratch.write_text(manifest.model_dump_json(indent=1) + "\n", encoding="utf-8")


def _load(manifest: Manifest, folder: Path | None) -> tuple[Backbone, Any]:
    source = folder if folder and not manifest.lora_rank else _fetch(manifest.base)
    try:
        with _quietly():
            model = AutoModelForSeq2SeqLM.from_pretrained(
                source, use_safetensors=True, trust_remote_code=False, dtype=torch.float32
            )
            tokenizer = AutoTokenizer.from_pretrained(source, trust_remote_code=False)
        adapter = None
        if rank := manifest.lora_rank:
            config = LoraConfig(r=rank, lora_alpha=rank, target_modules="all-linear")
            adapter = LoraModel(model, config, "default")
            if folder:
                set_weights(model, load_file(folder / ADAPTER))
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        raise InputError(f"{folder or manifest.base}: the model cannot be loaded: {error}") from error
    return Backbone(model, tokenizer), adapter


def _fetch(base: str) -> Path:
    """The base model's folder. The network is used only when the model is not yet on disk."""
    if Path(base).is_dir():
        return Path(base)
    try:
        cached = [
            try_to_load_from_cache(base, name)
            for name in ("config.json", "tokenizer.json", "model.safetensors")
        ]
        if all(isinstance(path, str) for path in cached):
            return Path(str(cached[0])).parent
        tell(f"Downloading {base} from the Hugging Face hub. This happens once.")
        return Path(snapshot_download(base, allow_patterns=_BASE_FILES))
    except Exception as error:  # the hub's client raises its own errors, and those of its HTTP library
        raise InputError(
            f"The base model {base} is not on disk and cannot be downloaded. Check its name and the network. "
            f"({str(error).strip().splitlines()[0]})"
        ) from error


@contextmanager
def _quietly() -> Iterator[None]:
    """Silence transformers' notes and loading bars, and leave the caller's settings as they were."""
    verbosity, had_bars = transformers_logging.get_verbosity(), transformers_logging.is_progress_bar_enabled()
    transformers_logging.set_verbosity_error()
    transformers_logging.disable_progress_bar()
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="peft")
            yield
    finally:
        transformers_logging.set_verbosity(verbosity)
        if had_bars:
            transformers_logging.enable_progress_bar()
