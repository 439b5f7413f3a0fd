"""Multi-hop questions from your documents. The names in `__all__` are the public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hopsmith.errors import HopsmithError, InputError, NothingProducedError
from hopsmith.records import Checked, Passage, Prediction, Question, QuestionSet, Step

if TYPE_CHECKING:
    from hopsmith.asking import ask
    from hopsmith.checking import check
    from hopsmith.corpus.collection import read_collection
    from hopsmith.evaluating import evaluate
    from hopsmith.exports.run import export
    from hopsmith.pipeline import generate
    from hopsmith.prediction import predict
    from hopsmith.reviewing.run import review
    from hopsmith.training.run import train

__all__ = [
    "Checked",
    "HopsmithError",
    "InputError",
    "NothingProducedError",
    "Passage",
    "Prediction",
    "Question",
    "QuestionSet",
    "Step",
    "ask",
    "check",
    "evaluate",
    "export",
    "generate",
    "predict",
    "read_collection",
    "review",
    "train",
]

# Imported on first use, so that `hopsmith --help` loads no heavy library.
_HOMES = {
    "ask": "asking",
    "check": "checking",
    "evaluate": "evaluating",
    "export": "exports.run",
    "generate": "pipeline",
    "predict": "prediction",
    "read_collection": "corpus.collection",
    "review": "reviewing.run",
    "train": "training.run",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'hopsmith' has no attribute {name!r}")
    return getattr(import_module(f"hopsmith.{_HOMES[name]}"), name)
