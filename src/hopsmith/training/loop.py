"""The optimisation loop: batches in, trained weights out."""

import time
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

import torch
from accelerate import Accelerator
from torch import nn

from hopsmith.errors import NothingProducedError
from hopsmith.models.folder import set_weights, trainable_weights
from hopsmith.models.hub import has_native_bf16
from hopsmith.progress import progress_bar, tell
from hopsmith.training.checkpoint import Progress, load_checkpoint, save_checkpoint
from hopsmith.training.curriculum import Batch
from hopsmith.training.recipe import Recipe


def fit(
    model: nn.Module,
    recipe: Recipe,
    batches: Sequence[Batch],
    examples: Sequence[object],
    validation: Sequence[object],
    *,
    checkpoint: Path,
    fingerprint: str,
) -> Progress:
    """Train `model` in place, from the checkpoint if there is one. It gives a loss for each example."""
    accelerator = Accelerator()
    model.to(accelerator.device)
    autocast = _set_precision(model, recipe, accelerator.device)
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(weights, lr=recipe.learning_rate, fused=True)
    progress = Progress(fingerprint)
    if checkpoint.exists():
        progress = load_checkpoint(checkpoint, model, optimiser, fingerprint)
        tell(f"Resuming at step {progress.step} of {len(batches)}.")
    prepared = accelerator.prepare(model)
    started, recent = time.monotonic() - progress.seconds, None
    with progress_bar("Training", total=len(batches), done=progress.step, unit="steps") as bar:
        for step in range(progress.step, len(batches)):
            batch = batches[step]
            if step and batch.stage != batches[step - 1].stage:
                progress.best_loss = float("inf")
            torch.manual_seed(recipe.seed + step)  # so a checkpoint needs no random state
            optimiser.param_groups[0]["lr"] = learning_rate(step, len(batches), recipe)
            model.train(recipe.dropout)
            with autocast:
                losses = prepared([examples[at] for at in batch.examples])
            loss = (losses * losses.new_tensor(batch.weights)).sum() / recipe.batch_size
            if not loss.isfinite():
                raise NothingProducedError(f"The loss is not finite at step {step + 1}. Lower learning_rate.")
            accelerator.backward(loss)
            accelerator.clip_grad_norm_(weights, 1.0)
            optimiser.step()
            optimiser.zero_grad()
            progress.step, progress.seconds = step + 1, time.monotonic() - started
            ends_stage = step + 1 == len(batches) or batches[step + 1].stage != batch.stage
            if validation and (ends_stage or progress.step % (recipe.validate_every or len(batches)) == 0):
                with autocast:
                    _validate(model, validation, recipe.batch_size, progress)
                if ends_stage:
                    set_weights(model, progress.best)
            if progress.step % recipe.checkpoint_every == 0:
                save_checkpoint(checkpoint, model, optimiser, progress)
            latest = losses.mean().item()
            recent = latest if recent is None else 0.95 * recent + 0.05 * latest
            bar.set_postfix(stage=batch.stage, loss=f"{recent:.2f}", refresh=False)
            bar.update()
    return progress


def learning_rate(step: int, steps: int, recipe: Recipe) -> float:
    """A linear rise over the warm-up, under a linear fall to zero."""
    return recipe.learning_rate * min((step + 1) / (recipe.warmup_steps + 1), 1 - step / steps)


@torch.no_grad()
def _validate(model: nn.Module, examples: Sequence[object], batch_size: int, progress: Progress) -> None:
    model.eval()
    torch.manual_seed(0)  # NENE draws its inputs, and must draw the same at every validation
    losses = [
        model(examples[start : start + 2 * batch_size]) for start in range(0, len(examples), 2 * batch_size)
    ]
    loss = torch.cat(losses).mean().item()
    tell(f"Step {progress.step}: validation loss {loss:.4f}")
    if loss < progress.best_loss:
        progress.best_loss = loss
        progress.best = {
            name: weight.to("cpu", copy=True) for name, weight in trainable_weights(model).items()
        }


def _set_precision(model: nn.Module, recipe: Recipe, device: torch.device) -> AbstractContextManager[object]:
    """Use bf16 for matrix products where the hardware has it. T5 overflows in fp16."""
    use_bf16 = recipe.precision == "bf16" or (recipe.precision == "auto" and has_native_bf16(device))
    for module in model.modules() if use_bf16 else ():
        # Autocast would convert frozen weights again on every call, and peft its inputs back to fp32.
        if isinstance(module, nn.Linear) and not module.weight.requires_grad:
            module.weight = nn.Parameter(module.weight.bfloat16(), requires_grad=False)
        if hasattr(module, "cast_input_dtype_enabled"):
            module.cast_input_dtype_enabled = False  # type: ignore[assignment]
    return torch.autocast(device.type, torch.bfloat16, enabled=use_bf16)
