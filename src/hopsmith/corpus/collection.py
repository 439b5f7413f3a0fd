"""Files and folders as one collection of passages."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from hopsmith.corpus.formats import READERS
from hopsmith.corpus.passages import cut_passages, identified, read_chunks
from hopsmith.errors import InputError
from hopsmith.progress import log
from hopsmith.records import Passage

Documents = str | Path | Iterable[str | Path | Passage]

_CHUNKS = (".jsonl", ".ndjson", ".jsonl.gz")
_KINDS = "Markdown, text, JSON Lines, HTML, PDF and DOCX"


def listed(documents: Documents) -> list[Path | Passage]:
    items = [documents] if isinstance(documents, str | Path) else documents
    return [item if isinstance(item, Passage) else Path(item) for item in items]


def read_collection(documents: Documents, *, leave_out: Sequence[Path] = ()) -> list[Passage]:
    """The distinct passages, in an order that depends on their content alone.

    A bad file in a folder is named and skipped; one that was asked for by name is an error.
    Files in `leave_out` are passed over when a folder is searched.
    """
    items = listed(documents)
    passages = [identified(item) for item in items if isinstance(item, Passage)]
    paths = [item for item in items if isinstance(item, Path)]
    for path in paths:
        if not path.exists():
            raise InputError(f"{path} does not exist.")
    folders = [os.path.abspath(path if path.is_dir() else path.parent) for path in paths]  # noqa: PTH100 (keeps links)
    root = os.path.commonpath(folders) if folders else ""
    for path in paths:
        if not path.is_dir():
            passages += _read_file(path, root)
            continue
        for file in _walk(path):
            if any(file.name == other.name and file.resolve() == other.resolve() for other in leave_out):
                continue
            try:
                passages += _read_file(file, root)
            except InputError as error:
                log.warning(f"Skipped {error}")
    if not passages:
        raise InputError(
            f"No text was found in {', '.join(map(str, paths)) or 'the documents'}. hopsmith reads {_KINDS}."
        )
    return list(
        dict.fromkeys(
            sorted(passages, key=lambda passage: (passage.content, str(passage.id), passage.source))
        )
    )


def _walk(folder: Path) -> Iterator[Path]:
    """Readable kinds of file, less hidden ones and Office's lock files. Links to folders are not followed."""
    for parent, folders, names in os.walk(
        folder, onerror=lambda error: log.warning(f"Skipped {error.filename}: {error.strerror}.")
    ):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            if not name.startswith((".", "~$")) and name.lower().endswith((*READERS, *_CHUNKS)):
                yield Path(parent, name)


def _read_file(path: Path, root: str) -> list[Passage]:
    source = Path(os.path.relpath(path, root)).as_posix()
    if not path.is_file():
        raise InputError(f"{path}: not a regular file.")
    if path.name.lower().endswith(_CHUNKS):
        passages = list(read_chunks(path, source))
    elif reader := READERS.get(path.suffix.lower()):
        try:
            document = reader(path)
        except UnicodeDecodeError as error:
            raise InputError(f"{path}: not UTF-8 text (byte {error.start}). Save it as UTF-8.") from error
        except Exception as error:  # each parser has its own ways to fail on a broken file
            raise InputError(
                f"{path}: cannot be read as {path.suffix} ({error}). Open it and save it again."
            ) from error
        passages = list(cut_passages(document, source))
    else:
        raise InputError(f"{path}: this kind of file is not read. hopsmith reads {_KINDS}.")
    if not passages:
        hint = " If it is a scan, run OCR on it first." if path.suffix.lower() == ".pdf" else ""
        raise InputError(f"{path}: holds no text.{hint}")
    return passages
