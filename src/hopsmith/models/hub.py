"""Pretrained models, from a folder or from the Hugging Face hub."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import torch
from huggingface_hub import snapshot_download, try_to_load_from_cache
from safetensors import SafetensorError
from transformers import AutoTokenizer
from transformers.utils import logging as transformers_logging

from hopsmith.errors import InputError
from hopsmith.progress import tell

Model = TypeVar("Model", bound=torch.nn.Module)

# A model is on disk when it has the first two of these, and a vocabulary.
_KEY_FILES = ("config.json", "model.safetensors", "tokenizer.json", "vocab.json")


def load_pretrained(kind: Any, name: str, *, attention: str | None = None) -> tuple[Any, Any]:
    """A model of the auto class `kind`, and its tokenizer. Nothing is unpickled."""
    folder = _fetch(name)
    with loading(name):
        model = kind.from_pretrained(
            folder,
            use_safetensors=True,
            trust_remote_code=False,
            dtype=torch.float32,
            attn_implementation=attention,
        )
        return model, AutoTokenizer.from_pretrained(folder, trust_remote_code=False)


def best_device() -> str:
    return "cuda" if torch.cuda.is_available() else "cpu"


def has_native_bf16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def for_reading(model: Model) -> Model:
    """A model on the best device, in bf16 where that is faster."""
    device = torch.device(best_device())
    return model.to(device, torch.bfloat16 if has_native_bf16(device) else torch.float32).eval()


@contextmanager
def loading(name: str | Path) -> Iterator[None]:
    try:
        with quietly():
            yield
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        raise InputError(f"{name}: the model cannot be loaded: {error}") from error


def _fetch(name: str) -> Path:
    """The model's folder. The network is used only when the model is not yet on disk."""
    if Path(name).is_dir():
        return Path(name)
    try:
        cached = {
            file: path for file in _KEY_FILES if isinstance(path := try_to_load_from_cache(name, file), str)
        }
        if {"config.json", "model.safetensors"} < cached.keys():
            return Path(cached["config.json"]).parent
        tell(f"Downloading {name} from the Hugging Face hub. This happens once.")
        # The weights come last, so that a download which was cut off never looks whole.
        snapshot_download(name, allow_patterns=["*.json", "merges.txt", "spiece.model", "vocab.txt"])
        return Path(snapshot_download(name, allow_patterns="*.safetensors"))
    except Exception as error:  # the hub's client raises its own errors, and those of its HTTP library
        raise InputError(
            f"The model {name} is not on disk and cannot be downloaded. Check its name and the network. "
            f"({str(error).strip().splitlines()[0]})"
        ) from error


@contextmanager
def quietly() -> Iterator[None]:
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
