"""A small model that reads a step of a chain before the writer does, and says whether it is worth writing."""

from collections.abc import Sequence

from hopsmith.models.classifier import Design, classify

SCOUT = Design(
    "scout",
    "sentence-transformers/all-MiniLM-L12-v2",
    tokens=192,
    rank=16,
    modules=("query", "value", "dense"),
    layers=range(12),
    marks=("{", "["),
)


def scout(prompts: Sequence[str]) -> list[float]:
    """The chance that each step is sound. `chains/links.py` writes the prompts."""
    return [sound for _, sound in classify(SCOUT, [(prompt,) for prompt in prompts])]
