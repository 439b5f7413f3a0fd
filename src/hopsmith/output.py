"""Writing results without harming what is already on disk."""

import json
import os
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Protocol

from filelock import FileLock, Timeout

from hopsmith.errors import InputError

_REFUSAL = re.compile(rb'\{"format": .*, "reasons": \[[^\]]*\]\}')


class Recorded(Protocol):
    def record(self) -> dict[str, Any]: ...


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}.") from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` only if the block succeeds."""
    target = path.resolve()
    scratch = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        with _writing(path):
            yield scratch
            if target.exists():
                shutil.copymode(target, scratch)
            scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def making_folders(*folders: Path) -> Iterator[None]:
    """Make the folders that are missing, in order, and remove those again if the block fails."""
    made = []
    try:
        for folder in folders:
            with _writing(folder):
                if not folder.is_dir():
                    folder.mkdir()
                    made.append(folder)
        yield
    except BaseException:
        for folder in reversed(made):
            with suppress(OSError):
                folder.rmdir()
        raise


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """Keep other runs from writing to `path`. The claim ends with the process, however that ends."""
    target = path.resolve()
    lock = FileLock(target.with_name(f".{target.name}.lock"), timeout=0)
    with _writing(path):
        try:
            lock.acquire()
        except Timeout as error:
            raise InputError(f"Another run is writing to {path}. Wait for it, or stop it.") from error
    try:
        yield
    finally:
        # Removed while it is held. A run that opened it just before sees that it is gone.
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()


def check_writable(path: Path, *, inputs: Iterable[object]) -> None:
    """Refuse an output path before the slow work starts. Inputs that are not paths do not count."""
    if any(isinstance(other, Path) and path.resolve() == other.resolve() for other in inputs):
        raise InputError(f"{path} is both an input and the output. Choose another name for the output.")
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a regular file. Give a file's name for the output.")
    if not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        raise InputError(
            f"{path}: cannot be written, as {path.parent} is not a folder that you can write in."
        )


def check_holds_only_refusals(path: Path) -> None:
    if not all(map(_REFUSAL.fullmatch, read_bytes(path).splitlines())):
        raise occupied(path)


def occupied(path: Path) -> InputError:
    return InputError(f"{path} already holds something else. Choose another name, or pass --overwrite.")


def read_bytes(path: Path) -> bytes:
    """A file that is not there yet is empty."""
    try:
        return path.read_bytes() if path.exists() else b""
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from error


def complete_lines(path: Path) -> list[bytes]:
    """The lines that `append_line` wrote, less one that a kill or a full disk cut short."""
    return [line for line in read_bytes(path).split(b"\n")[:-1] if line.strip()]


def append_line(path: Path, line: str, *, sync: bool = True) -> None:
    """Add a line with its line end, in place of a last line that was cut short."""
    with _writing(path), path.open("a+b") as file:
        file.seek(max(file.tell() - 1, 0))
        if file.read(1) not in (b"", b"\n"):
            file.truncate(path.read_bytes().rfind(b"\n") + 1)
        file.write(line.encode())
        file.flush()
        if sync:
            os.fsync(file.fileno())


def json_line(result: Recorded) -> str:
    # ASCII only: readers that use the locale's encoding, or split at U+2028, still get the same text.
    return json.dumps(result.record(), default=str) + "\n"


def write_lines(path: Path, lines: Iterable[str]) -> None:
    write_files({path: lines})


def write_files(contents: Mapping[Path, Iterable[str]]) -> None:
    """No file is replaced until all are written."""
    with ExitStack() as pending:
        for path, lines in contents.items():
            with pending.enter_context(replacing(path)).open("w", encoding="utf-8", newline="\n") as file:
                file.writelines(lines)


def write_rows(path: Path, results: Iterable[Recorded]) -> None:
    write_lines(path, map(json_line, results))
