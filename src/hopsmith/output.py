"""Writing results without harming what is already on disk."""

import json
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol, TypeVar

from hopsmith.errors import InputError


class Recorded(Protocol):
    def record(self) -> dict[str, Any]: ...


Result = TypeVar("Result", bound=Recorded)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` only if the block succeeds."""
    target = path.resolve()
    scratch = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        yield scratch
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}.") from error
    finally:
        scratch.unlink(missing_ok=True)


def check_writable(path: Path, *, inputs: Iterable[Path]) -> None:
    """Refuse an output path before the slow work starts."""
    if any(path.resolve() == other.resolve() for other in inputs):
        raise InputError(f"{path} is both an input and the output. Choose another name for the output.")
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a regular file. Give a file's name for the output.")
    if not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        raise InputError(
            f"{path}: cannot be written, as {path.parent} is not a folder that you can write in."
        )


def extending(path: Path, results: Iterable[Result]) -> Iterator[Result]:
    """Pass `results` on, but stop as soon as it is clear that writing them would lose a line of `path`."""
    kept = iter(_lines(path))
    for result in results:
        line = next(kept, None)
        if line is not None and line != json_line(result).rstrip().encode():
            raise _occupied(path)
        yield result
    if next(kept, None) is not None:
        raise _occupied(path)


def check_holds_only(path: Path, *, field: str) -> None:
    """Refuse to replace a file unless each of its lines is one of our records with this last field."""
    last_field = re.compile(rb'\{"format": .*, "%b": \[[^\]]*\]\}' % field.encode())
    if not all(map(last_field.fullmatch, _lines(path))):
        raise _occupied(path)


def _lines(path: Path) -> list[bytes]:
    try:
        return path.read_bytes().splitlines() if path.exists() else []
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from error


def _occupied(path: Path) -> InputError:
    return InputError(f"{path} already holds something else. Choose another name, or pass --overwrite.")


def json_line(result: Recorded) -> str:
    # ASCII only: readers that use the locale's encoding, or split at U+2028, still get the same text.
    return json.dumps(result.record(), default=str) + "\n"


def write_rows(path: Path, results: Iterable[Recorded]) -> None:
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(map(json_line, results))
