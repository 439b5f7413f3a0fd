"""Writing results without harming what is already on disk."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hopsmith.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` only if the block succeeds."""
    target = path.resolve()
    scratch = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        yield scratch
        scratch.replace(target)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}.") from error
    finally:
        scratch.unlink(missing_ok=True)


def check_writable(path: Path, *, overwrite: bool, inputs: Iterable[Path]) -> None:
    """Refuse an output path before the slow work starts."""
    if any(path.resolve() == other.resolve() for other in inputs):
        raise InputError(f"{path} is both an input and the output. Choose another name for the output.")
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a regular file. Give a file's name for the output.")
    if not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        raise InputError(
            f"{path}: cannot be written, as {path.parent} is not a folder that you can write in."
        )
    if path.exists() and path.stat().st_size and not overwrite:
        raise InputError(f"{path} already exists. Choose another name, or pass --overwrite to replace it.")


def json_line(record: Mapping[str, Any]) -> str:
    # ASCII only: readers that use the locale's encoding, or split at U+2028, still get the same text.
    return json.dumps(record) + "\n"


def write_rows(path: Path, records: Iterable[Mapping[str, Any]]) -> None:
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(map(json_line, records))
