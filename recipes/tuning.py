"""Tunes the adapter of a `hopsmith.models.classifier` design, and writes it into the package."""

import torch
from safetensors.torch import save_file

from hopsmith.models.classifier import Classifier
from hopsmith.models.folder import trainable_weights
from hopsmith.progress import show_messages, tell
from hopsmith.records import digest
from hopsmith.training.curriculum import plan_batches
from hopsmith.training.loop import fit
from hopsmith.training.recipe import Recipe, Source


def tune(design, cases, checkpoint, *, validation=(), **settings):
    """A case is `(texts, chances)`. `settings` are those of a recipe."""
    show_messages()
    recipe = Recipe(base=design.base, data=[Source(path=design.name)], **settings)
    batches = plan_batches(
        [1] * len(cases),
        recipe.curriculum,
        batch_size=recipe.batch_size,
        seed=recipe.seed,
        size=lambda at: len(cases[at][0][0]),
    )
    tell(f"{len(cases)} cases in {len(batches)} steps.")
    torch.manual_seed(recipe.seed)
    model = Classifier(design)
    fit(model, recipe, batches, cases, validation, checkpoint=checkpoint, fingerprint=digest(cases, recipe))
    weights = trainable_weights(model.model)
    save_file({name: weight.half().cpu() for name, weight in weights.items()}, design.weights)
