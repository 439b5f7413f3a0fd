"""Tunes the adapter of a `hopsmith.models.classifier` design, and writes it into the package."""

import torch
from labels import command_line
from safetensors.torch import load_file, save_file

from hopsmith.models.classifier import Classifier
from hopsmith.models.folder import set_weights, trainable_weights
from hopsmith.progress import show_messages, tell
from hopsmith.records import digest
from hopsmith.training.curriculum import plan_batches
from hopsmith.training.loop import fit
from hopsmith.training.recipe import Recipe, Source


def read_arguments(description):
    parser = command_line(description, "a checkpoint, to resume from")
    parser.add_argument(
        "--stage", type=int, choices=[1, 2], default=1, help="2 starts from the package's adapter"
    )
    return parser.parse_args()


def tune(design, cases, arguments, *, validation=(), **settings):
    """A case is `(texts, chances)`. `settings` are those of a recipe."""
    show_messages()
    recipe = Recipe(base=design.base, data=[Source(path=design.name)], **settings)
    batches = plan_batches(
        [1] * len(cases),
        recipe.curriculum,
        batch_size=recipe.batch_size,
        seed=recipe.seed,
        size=lambda at: sum(map(len, cases[at][0])),
    )
    tell(f"{len(cases)} cases in {len(batches)} steps.")
    torch.manual_seed(recipe.seed)
    model = Classifier(design)
    if arguments.stage > 1:
        set_weights(model.model, load_file(design.weights))
    fingerprint = digest(cases, recipe)
    fit(model, recipe, batches, cases, validation, checkpoint=arguments.output, fingerprint=fingerprint)
    weights = trainable_weights(model.model)
    save_file({name: weight.half().cpu() for name, weight in weights.items()}, design.weights)
