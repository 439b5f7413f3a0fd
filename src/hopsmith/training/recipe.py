"""The settings of a training run, read from TOML."""

import tomllib
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from hopsmith.errors import InputError
from hopsmith.models.settings import Accumulation, Method, NeneSettings, Table
from hopsmith.records import Context
from hopsmith.rows import located


class Source(Table):
    path: str
    licence: str = "not stated"
    context: Context = "paragraphs"
    # "final" is the paper's recipe; "ladder" also trains on the labelled earlier rungs; "parts" takes
    # the one-hop sub-questions in place of the questions.
    labels: Literal["final", "ladder", "parts"] = "final"
    ladders: str | None = None
    limit: PositiveInt | None = None
    # The usable examples to pass over first: those that another source or stage takes with the same seed.
    skip: NonNegativeInt = 0
    # Leave out questions that name something which their passages lack.
    grounded: bool = True
    # For NENE: whether the ranker trains on this source, and how many similar sentences an example
    # that has no non-essential text takes from the others.
    ranker: bool = True
    borrow: NonNegativeInt = 0


class Curriculum(Table):
    gamma_low: float = Field(default=0.8, ge=0)
    gamma_high: float = Field(default=0.1, ge=0)
    rho: float = Field(default=0.1, ge=0, le=1)
    epochs: PositiveInt = 1
    first_stage: PositiveInt = 1
    # The most examples of each hop count in one epoch.
    caps: dict[PositiveInt, NonNegativeInt] = Field(default_factory=dict)


class Recipe(Table):
    method: Method = "e2eqr"
    base: str | None = None
    continue_from: str | None = None
    unseen_only: bool = False
    # 0 trains the full weights.
    lora_rank: NonNegativeInt = 16
    seed: int = 0
    batch_size: PositiveInt = 8
    learning_rate: PositiveFloat = 1e-3
    warmup_steps: NonNegativeInt = 20
    dropout: bool = False
    precision: Literal["auto", "bf16", "fp32"] = "auto"
    checkpoint_every: PositiveInt = 50
    validate_every: PositiveInt | None = None
    curriculum: Curriculum = Curriculum()
    e2eqr: Accumulation = Accumulation()
    nene: NeneSettings = NeneSettings()
    data: list[Source] = Field(min_length=1)
    validation: list[Source] = Field(default_factory=list)

    @model_validator(mode="after")
    def _has_one_start(self) -> Self:
        if (self.base is None) == (self.continue_from is None):
            raise ValueError("give either base or continue_from")
        if self.continue_from and "lora_rank" in self.model_fields_set:
            raise ValueError("continue_from keeps that model's lora_rank, so leave the setting out")
        return self

    @model_validator(mode="after")
    def _fits_its_method(self) -> Self:
        for table in ("e2eqr", "nene"):
            if table in self.model_fields_set and table != self.method:
                raise ValueError(f'[{table}] needs method = "{table}"')
        sources = self.data + self.validation
        if self.method != "nene" and any(s.context == "all" or s.borrow or not s.ranker for s in sources):
            raise ValueError('context = "all", ranker and borrow need method = "nene"')
        return self


def read_recipe(path: Path) -> Recipe:
    settings = _read_settings(path, ())
    with located(str(path)):
        return Recipe.model_validate(settings)


def _read_settings(path: Path, heirs: tuple[str, ...]) -> dict[str, Any]:
    """A file's settings over those of the recipe that it extends. Tables are merged, and lists replaced."""
    try:
        with located(str(path)):
            settings = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from error
    if (name := settings.pop("extends", None)) is None:
        return settings
    # In one folder, both recipes' paths start from the same place.
    if not isinstance(name, str) or Path(name).name != name or name in (*heirs, path.name):
        raise InputError(f"{path}: extends must name another recipe in the same folder, with no circle.")
    inherited = _read_settings(path.parent / name, (*heirs, path.name))
    for key, value in settings.items():
        is_table = isinstance(value, dict) and isinstance(inherited.get(key), dict)
        inherited[key] = inherited[key] | value if is_table else value
    return inherited


def resolve(name: str, recipe: Path, data: Path | None) -> Path:
    """A recipe's path. It starts from the recipe's folder, or with `{data}` from the data folder."""
    if not name.startswith("{data}"):
        return recipe.parent / name
    if data is None:
        raise InputError(f"{recipe} reads {name}. Say where {{data}} is with --data.")
    return data / name.removeprefix("{data}").lstrip("/")
