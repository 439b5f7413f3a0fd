"""Files, folders and chunks as one collection of passages."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from hopsmith.corpus import limits
from hopsmith.corpus.chunks import ENDINGS, Chunk, as_passage, is_chunk, read_chunks
from hopsmith.corpus.formats import READERS
from hopsmith.corpus.language import check_english
from hopsmith.corpus.passages import cut_passages, identified
from hopsmith.errors import InputError
from hopsmith.progress import log
from hopsmith.records import Passage

Documents = str | Path | Iterable[str | Path | Passage | Chunk]

_KINDS = "hopsmith reads Markdown, text, HTML, PDF and DOCX, and chunks in JSON, JSON Lines, CSV and Parquet."


def listed(documents: Documents) -> list[Path | Passage]:
    alone = isinstance(documents, str) or is_chunk(documents) or not isinstance(documents, Iterable)
    items: Iterable[object] = documents if isinstance(documents, Iterable) and not alone else [documents]
    return [_item(item, f"documents[{at}]") for at, item in enumerate(items)]


def read_collection(documents: Documents, *, leave_out: Sequence[Path] = ()) -> list[Passage]:
    """The distinct passages, in an order that depends on their content alone.

    A bad file in a folder is named and skipped; one that was asked for by name is an error.
    Files in `leave_out` are passed over when a folder is searched.
    """
    return distinct(read_passages(documents, leave_out=leave_out))


def read_passages(documents: Documents, *, leave_out: Sequence[Path] = ()) -> list[Passage]:
    """Every passage, also one that repeats another under an id of its own."""
    items = listed(documents)
    passages = [item for item in items if isinstance(item, Passage) and item.text.strip()]
    check_english(passages, "documents")
    paths = [item for item in items if isinstance(item, Path)]
    for path in paths:
        if not os.path.exists(path):  # noqa: PTH110 (no error for a name that is too long)
            raise InputError(f"{path} does not exist.")
    folders = [os.path.abspath(path if path.is_dir() else path.parent) for path in paths]  # noqa: PTH100 (keeps links)
    root = os.path.commonpath(folders) if folders else ""
    for path in paths:
        passages += _read_folder(path, root, leave_out) if path.is_dir() else _read_file(path, root)
    if not passages:
        raise InputError(
            f"No text was found in {', '.join(map(_described, paths)) or 'the documents'}. {_KINDS}"
        )
    return list(map(identified, passages))


def _item(item: object, place: str) -> Path | Passage:
    if isinstance(item, str | os.PathLike):
        return Path(item)
    return item if isinstance(item, Passage) else as_passage(item, place)


def _described(folder: Path) -> str:
    return (
        f"{folder} (an empty folder)"
        if os.access(folder, os.R_OK) and not any(folder.iterdir())
        else str(folder)
    )


def distinct(passages: Iterable[Passage]) -> list[Passage]:
    """Spacing is ignored, since two formats of one document can break its paragraphs differently."""
    kept: dict[object, Passage] = {}
    for passage in sorted(passages, key=lambda passage: (passage.content, str(passage.id), passage.source)):
        kept.setdefault((passage.title, passage.headings, " ".join(passage.text.split())), passage)
    for name, count in Counter(passage.id for passage in kept.values()).most_common(1):
        if count > 1:
            log.warning(
                f"{count} different chunks have the id {name!r}. Give each its own, to tell them apart."
            )
    return list(kept.values())


def _read_folder(folder: Path, root: str, leave_out: Sequence[Path]) -> list[Passage]:
    passages = []
    for file in _walk(folder):
        if not any(
            file.name == other.name and os.path.realpath(file) == os.path.realpath(other)
            for other in leave_out
        ):
            try:
                passages += _read_file(file, root)
            except InputError as error:
                log.warning(f"Skipped {error}")
    return passages


def _walk(folder: Path) -> Iterator[Path]:
    """Readable kinds of file, less hidden ones and Office's lock files. Links to folders are not followed."""
    for parent, folders, names in os.walk(
        folder, onerror=lambda error: log.warning(f"Skipped {error.filename}: {error.strerror}.")
    ):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        if folders and len(Path(parent).parts) - len(folder.parts) >= limits.DEPTH:
            log.warning(f"Skipped the folders in {parent}: they nest over {limits.DEPTH} deep.")
            folders.clear()
        for name in sorted(names):
            if not name.startswith((".", "~$")) and name.lower().endswith((*READERS, *ENDINGS)):
                yield Path(parent, name)


def _read_file(path: Path, root: str) -> list[Passage]:
    suffix = path.suffix.lower()
    try:
        passages = _passages(path, Path(os.path.relpath(path, root)).as_posix())
    except InputError:
        raise
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text (byte {error.start}). Save it as UTF-8.") from error
    except PermissionError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from error
    except Exception as error:  # each parser has its own ways to fail on a broken file
        cause = "it nests too deep" if isinstance(error, RecursionError) else str(error).rstrip(".")
        how = " as .docx, with no password" if suffix == ".docx" else ""
        raise InputError(
            f"{path}: cannot be read as {suffix} ({cause}). Open it and save it again{how}."
        ) from error
    if not passages:
        hint = " If it is a scan, run OCR on it first." if suffix == ".pdf" else ""
        raise InputError(f"{path}: holds no text.{hint}")
    check_english(passages, path)
    return passages


def _passages(path: Path, source: str) -> list[Passage]:
    if not path.is_file():
        raise InputError(f"{path}: not a regular file, nor a link to one.")
    if path.name.lower().endswith(ENDINGS):
        limits.check_size(path, limits.FILE_BYTES)
        return list(read_chunks(path, source))
    suffix = path.suffix.lower()
    if suffix not in READERS:
        raise InputError(f"{path}: this kind of file is not read. {_KINDS}")
    limits.check_size(path, limits.FILE_BYTES if suffix in (".pdf", ".docx") else limits.TEXT_BYTES)
    return list(cut_passages(READERS[suffix](path), source))
