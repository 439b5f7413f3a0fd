"""Everything that a killed run needs to go on exactly, in one safetensors file."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from hopsmith.errors import InputError
from hopsmith.models.folder import set_weights, trainable_weights
from hopsmith.output import replacing

CHECKPOINT = "checkpoint.safetensors"


@dataclass
class Progress:
    """How far a run has come. `best` holds the weights that validated best in the current stage."""

    fingerprint: str
    step: int = 0
    seconds: float = 0.0
    best_loss: float = float("inf")
    best: dict[str, Tensor] = field(default_factory=dict)


def save_checkpoint(
    path: Path, model: nn.Module, optimiser: torch.optim.Optimizer, progress: Progress
) -> None:
    groups = {"weights": trainable_weights(model), "best": progress.best}
    groups |= {str(index): state for index, state in optimiser.state_dict()["state"].items()}
    tensors = {f"{group}/{name}": tensor for group, items in groups.items() for name, tensor in items.items()}
    notes = {name: str(value) for name, value in vars(progress).items() if name != "best"}
    with replacing(path) as scratch:
        save_file(tensors, scratch, metadata=notes)


def load_checkpoint(
    path: Path, model: nn.Module, optimiser: torch.optim.Optimizer, fingerprint: str
) -> Progress:
    groups: dict[str, dict[str, Tensor]] = defaultdict(dict)
    try:
        with safe_open(path, framework="pt") as file:
            notes = file.metadata()
            for key in file.keys():  # noqa: SIM118 (not a dict)
                group, name = key.split("/")
                groups[group][name] = file.get_tensor(key)
    except SafetensorError as error:
        raise InputError(f"{path} is damaged. Delete it to start the run again.") from error
    if notes["fingerprint"] != fingerprint:
        raise InputError(
            f"{path.parent} holds a run with another recipe or other data. Choose another folder."
        )
    set_weights(model, groups.pop("weights"))
    best = groups.pop("best", {})
    optimiser.load_state_dict(
        optimiser.state_dict() | {"state": {int(at): state for at, state in groups.items()}}
    )
    return Progress(fingerprint, int(notes["step"]), float(notes["seconds"]), float(notes["best_loss"]), best)
