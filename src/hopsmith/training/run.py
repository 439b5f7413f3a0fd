"""`train`: from a recipe to a model folder."""

import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import torch
from filelock import FileLock, Timeout

from hopsmith.errors import InputError
from hopsmith.models.folder import load_trainable, save_model
from hopsmith.models.manifest import MANIFEST, SEEN, DataUse, Manifest, Run, find_model
from hopsmith.progress import tell
from hopsmith.records import digest
from hopsmith.training.checkpoint import CHECKPOINT, Progress
from hopsmith.training.curriculum import plan_batches
from hopsmith.training.loop import fit
from hopsmith.training.recipe import Recipe, read_recipe, resolve
from hopsmith.training.samples import Sample, read_samples

# Holds the lock and the checkpoint, and marks the folder as an unfinished run.
_WORK = "unfinished-hopsmith-run"


def train(recipe: str | Path, output: str | Path, *, data: str | Path | None = None) -> Path:
    """Train the model that `recipe` describes into the folder `output`, and return that folder.

    After an interruption the same call goes on from the last checkpoint. `data` fills in `{data}` in paths.
    """
    recipe, folder = Path(recipe), Path(output)
    settings = read_recipe(recipe)
    locate = partial(resolve, recipe=recipe, data=Path(data) if data else None)
    start, manifest = _starting_point(settings, recipe)
    seen = _seen(start)
    tell("Reading and arranging the examples.")
    read = partial(read_samples, locate=locate, seed=settings.seed, with_units=settings.method == "nene")
    samples = [
        sample
        for source in settings.data
        for sample in read(source, seen=seen if settings.unseen_only else ())
    ]
    held_out = [sample for source in settings.validation for sample in read(source)]
    batches = plan_batches(
        # NENE has no curriculum, so all its examples are of one level.
        [1 if settings.method == "nene" else sample.hops for sample in samples],
        settings.curriculum,
        batch_size=settings.batch_size,
        seed=settings.seed,
        size=lambda at: _size(samples[at]),
    )
    if not batches:
        raise InputError(
            f"{recipe}: no example is left to train on. Check grounded, unseen_only and the caps."
        )
    fingerprint = digest(settings, manifest, [digest(sample.labelled) for sample in samples + held_out])
    if (folder / MANIFEST).exists():
        if [run.fingerprint for run in find_model(folder)[1].runs[-1:]] != [fingerprint]:
            raise InputError(f"{folder} already holds another model. Choose another folder.")
        tell(f"{folder} already holds this recipe's finished model.")
        return folder
    used = [samples[at] for batch in batches for at in batch.examples]
    by_hops = dict(sorted(Counter(sample.hops for sample in used).items()))
    tell(f"{len(used)} examples in {len(batches)} steps. Examples by hop count: {by_hops}")
    torch.manual_seed(settings.seed)
    model = load_trainable(manifest, start)
    with _claimed(folder):
        progress = fit(
            model,
            settings,
            batches,
            [sample.labelled for sample in samples],
            [sample.labelled for sample in sorted(held_out, key=_size)],
            checkpoint=folder / _WORK / CHECKPOINT,
            fingerprint=fingerprint,
        )
        keys = sorted(seen | {sample.key for sample in used})
        (folder / SEEN).write_text("".join(f"{key}\n" for key in keys), encoding="utf-8")
        save_model(model, _after_run(manifest, settings, used, progress), folder)
    shutil.rmtree(folder / _WORK)
    return folder


def _starting_point(settings: Recipe, recipe: Path) -> tuple[Path | None, Manifest]:
    name = settings.continue_from or settings.base or ""
    beside = recipe.parent / name
    name = str(beside.resolve()) if beside.is_dir() else name
    tables = {"e2eqr": settings.e2eqr, "nene": settings.nene}
    if not settings.continue_from:
        manifest = Manifest(method=settings.method, base=name, lora_rank=settings.lora_rank or None)
        return None, manifest.model_copy(update=tables)
    folder, manifest = find_model(name)
    if manifest.method != settings.method and "method" not in settings.model_fields_set:
        raise InputError(
            f'{recipe}: to continue from {settings.continue_from}, set method = "{manifest.method}".'
        )
    changes = {key: tables[key] for key in tables.keys() & settings.model_fields_set}
    return folder, manifest.model_copy(update=changes | {"method": settings.method})


def _seen(model: Path | None) -> set[str]:
    if model is None or not (model / SEEN).exists():
        return set()
    return set((model / SEEN).read_text(encoding="utf-8").splitlines())


def _size(sample: Sample) -> tuple[int, int, int]:
    """Samples that sort together waste little on padding, and on waiting for each other's decoding."""
    chain = sample.labelled.chain
    length = sum(len(passage.text) for hop in chain for passage in hop.passages)
    return len(chain) - len(sample.labelled.questions), len(chain), length


@contextmanager
def _claimed(folder: Path) -> Iterator[None]:
    """Hold `folder` for this run, unless it has someone else's files or another run has it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()) and not (folder / _WORK).exists():
            raise InputError(f"{folder} is not empty. Choose a new folder.")
        (folder / _WORK).mkdir(exist_ok=True)
        with FileLock(folder / _WORK / "lock", timeout=0):
            yield
    except Timeout as error:
        raise InputError(f"Another run is training into {folder}.") from error
    except OSError as error:
        raise InputError(f"{folder}: cannot be written: {error.strerror}.") from error


def _after_run(manifest: Manifest, settings: Recipe, used: Sequence[Sample], progress: Progress) -> Manifest:
    counts = Counter(sample.source for sample in used)
    run = Run(
        recipe=settings.model_dump(mode="json", exclude_none=True),
        fingerprint=progress.fingerprint,
        data=[
            DataUse(name=item.path, licence=item.licence, examples_seen=counts[item])
            for item in settings.data
        ],
        minutes=round(progress.seconds / 60, 1),
        validation_loss=round(progress.best_loss, 4) if progress.best else None,
    )
    return manifest.model_copy(
        update={"examples_seen": manifest.examples_seen + len(used), "runs": [*manifest.runs, run]}
    )
