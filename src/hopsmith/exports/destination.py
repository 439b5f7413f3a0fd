"""The files that an export must not take the place of."""

from collections.abc import Sequence
from pathlib import Path

from hopsmith.corpus.collection import read_collection
from hopsmith.decisions import decisions_path
from hopsmith.errors import InputError
from hopsmith.exports import Format, beir
from hopsmith.journal import journal_path
from hopsmith.output import check_writable


def check_destination(path: Path, to: Format, inputs: Sequence[Path]) -> None:
    """Refuse an input, a document in an input folder, and any set with the files that it keeps beside it."""
    try:
        if to == "beir":
            _check_beir(path, inputs)
        else:
            _check_file(path, inputs)
    except (OSError, RuntimeError) as error:  # a name that is too long, or a loop of links
        raise InputError(f"{path}: cannot be written: {getattr(error, 'strerror', error)}.") from error


def _check_beir(folder: Path, inputs: Sequence[Path]) -> None:
    _check_no_set(folder)
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, and BEIR is a folder. Choose another name for the output.")
    corpus, queries, qrels = beir.files(folder)
    for file in (corpus, queries, qrels):
        if file.parent.exists():
            _check_file(file, inputs)
    splits = sorted(path.name for path in qrels.parent.glob("*.tsv") if path != qrels)
    if splits and (corpus.exists() or queries.exists()):
        raise InputError(
            f"{folder} holds a dataset whose qrels/{splits[0]} needs its present corpus and queries. "
            "Choose another folder."
        )


def _check_file(path: Path, inputs: Sequence[Path]) -> None:
    check_writable(path, inputs=inputs)
    _check_no_set(path)
    places = path.resolve(), path.parent.resolve()
    if any(place.is_relative_to(item.resolve()) for place in places for item in inputs) and _has_text(path):
        raise InputError(f"{path} is one of the documents. Choose a name outside their folder.")


def _check_no_set(path: Path) -> None:
    for name in (path.absolute(), path.resolve()):
        owner = name.parent / name.stem
        if owner.is_file() and name in _companions(owner):
            raise InputError(f"{path} belongs to the set {owner.name}. Choose another name for the output.")
        if name.is_file() and any(map(Path.is_file, _companions(name))):
            raise InputError(f"{path} is a question set. Choose another name for the output.")


def _companions(questions: Path) -> tuple[Path, Path]:
    return journal_path(questions), decisions_path(questions)


def _has_text(path: Path) -> bool:
    try:
        return bool(read_collection(path))
    except InputError:
        return False
