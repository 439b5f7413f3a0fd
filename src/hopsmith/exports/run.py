"""`export`: a set, as its reviewer left it, in another tool's format."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import get_args

from hopsmith.corpus.collection import Documents, listed, read_collection
from hopsmith.errors import InputError, NothingProducedError
from hopsmith.exports import (
    Format,
    anki,
    beir,
    deepeval,
    hotpotqa,
    moodle,
    musique,
    page,
    promptfoo,
    ragas,
    spreadsheet,
)
from hopsmith.exports.destination import check_destination
from hopsmith.exports.distractors import Distractors
from hopsmith.journal import read_origin
from hopsmith.output import write_lines
from hopsmith.progress import log
from hopsmith.records import Passage, Question
from hopsmith.sets import read_documents, read_reviewed

_ALONE: dict[Format, Callable[[Sequence[Question]], Iterable[str]]] = {
    "ragas": ragas.lines,
    "deepeval": deepeval.lines,
    "promptfoo": promptfoo.lines,
    "csv": spreadsheet.lines,
    "moodle": moodle.lines,
    "anki": anki.lines,
    "html": page.lines,
}
_WITH_DISTRACTORS = {"hotpotqa": hotpotqa.lines, "musique": musique.lines}


def export(
    questions: str | Path | Question | Iterable[Question],
    output: str | Path,
    *,
    to: Format,
    corpus: Documents | None = None,
) -> int:
    """Write a set's file, or what `generate` or `ask` returned, to `output`. Return how many were written.

    A file's rejected questions are left out, and its reviewer's edits are kept.
    `corpus` is the whole collection, for BEIR and for distractors. By default it is a file's own documents.
    """
    if to not in get_args(Format):
        raise InputError(f"{to!r} is not a format. Choose one of {', '.join(get_args(Format))}.")
    path, kept = _read(questions)
    target, documents = Path(output), None if corpus is None else listed(corpus)
    origin = read_origin(path) if path else None
    inputs = [path, *(documents or ()), *(origin.paths if origin else ())]
    check_destination(target, to, [item for item in inputs if isinstance(item, Path)])
    if to in _ALONE:
        write_lines(target, _ALONE[to](kept))
    elif to == "beir":
        beir.write(target, kept, _collection(path, documents))
    else:
        write_lines(target, _WITH_DISTRACTORS[to](kept, _distractors(kept, _collection(path, documents))))
    return len(kept)


def _read(questions: str | Path | Question | Iterable[Question]) -> tuple[Path | None, list[Question]]:
    if isinstance(questions, str | os.PathLike):
        if not (kept := read_reviewed(Path(questions))):
            raise NothingProducedError(f"{questions}: every question was rejected, so none is exported.")
        return Path(questions), kept
    kept = list(questions) if isinstance(questions, Iterable) else [questions]
    if not kept or not all(isinstance(question, Question) for question in kept):
        raise InputError("export takes a set's file, or one or more questions from generate or ask.")
    return None, kept


def _collection(path: Path | None, corpus: Documents | None) -> list[Passage] | None:
    if path is None:
        return None if corpus is None else read_collection(corpus)
    return read_documents(path, corpus)


def _distractors(questions: Sequence[Question], collection: Sequence[Passage] | None) -> Distractors:
    if collection is None:
        log.warning(
            "The set's documents are not at hand, so distractors come from its other passages. "
            "Pass --corpus for harder ones."
        )
        collection = list(dict.fromkeys(step.passage for question in questions for step in question.steps))
    return Distractors(collection)
