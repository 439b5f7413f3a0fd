"""What a model folder says about itself."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, PositiveInt

from hopsmith.errors import InputError
from hopsmith.models.prompts import PROMPTS_VERSION
from hopsmith.models.settings import Accumulation, Method, NeneSettings
from hopsmith.rows import located

MANIFEST = "manifest.json"
SEEN = "seen.txt"
SHIPPED = Path(__file__).with_name("shipped")


class DataUse(BaseModel):
    name: str
    licence: str
    examples_seen: int


class Run(BaseModel):
    """One run of `train`."""

    recipe: dict[str, Any]
    fingerprint: str
    data: list[DataUse]
    minutes: float
    validation_loss: float | None


class Manifest(BaseModel):
    format: Literal[1] = 1
    method: Method = "e2eqr"
    base: str
    prompts_version: int = PROMPTS_VERSION
    # None when the folder holds full weights.
    lora_rank: PositiveInt | None
    e2eqr: Accumulation = Accumulation()
    nene: NeneSettings = NeneSettings()
    examples_seen: int = 0
    runs: list[Run] = []


def find_model(name: str | Path) -> tuple[Path, Manifest]:
    """The folder and manifest of a shipped model, or of a folder written by `train`."""
    shipped = sorted(path.parent.name for path in SHIPPED.glob(f"*/{MANIFEST}"))
    folder = SHIPPED / name if name in shipped else Path(name)
    path = folder / MANIFEST
    if not path.is_file():
        raise InputError(
            f"{name} is not a model. Use {' or '.join(shipped)}, or a folder that train has finished."
        )
    with located(str(path)):
        manifest = Manifest.model_validate_json(path.read_bytes())
    if manifest.prompts_version != PROMPTS_VERSION:
        raise InputError(
            f"{folder} uses version {manifest.prompts_version} of the prompts. Upgrade hopsmith."
        )
    return folder, manifest
