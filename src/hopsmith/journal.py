"""What a run has worked out, kept beside its set, so that the same command goes on where it stopped.

A run is a fixed sequence of calls to models. To resume is to run it again, with their results remembered.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal, Protocol, TypeVar

from pydantic import BaseModel, ValidationError

from hopsmith.errors import InputError
from hopsmith.output import append_line, complete_lines, json_line, occupied, read_bytes, write_lines
from hopsmith.records import Passage, Question, digest

Value = TypeVar("Value")

_RECORD_START = b'{"format": '


class Memory(Protocol):
    def __call__(self, key: object, work: Callable[[], Value]) -> Value:
        """The result of `work`, which must be the same after a trip through JSON."""


def no_memory(key: object, work: Callable[[], Value]) -> Value:
    return work()


class Origin(BaseModel):
    """The journal's first line."""

    format: Literal[1] = 1
    # All that the questions depend on.
    settings: dict[str, Any]
    # Where the documents were, if they were all files.
    paths: list[Path]


def journal_path(questions: Path) -> Path:
    return questions.with_name(f"{questions.name}.run")


def content_digest(passages: Iterable[Passage]) -> str:
    return digest([digest(passage) for passage in passages])


def origin(
    documents: Sequence[Path | Passage], passages: Iterable[Passage], settings: dict[str, Any]
) -> Origin:
    paths = [item.absolute() for item in documents if isinstance(item, Path)]
    return Origin(
        settings=settings | {"documents": content_digest(passages), "version": version("hopsmith")},
        paths=paths if len(paths) == len(documents) else [],
    )


def read_origin(questions: Path) -> Origin | None:
    try:
        return Origin.model_validate_json(read_bytes(journal_path(questions)).partition(b"\n")[0])
    except ValidationError:
        return None


class Journal:
    """Writes a set and its journal. Neither file changes before the first question passes."""

    def __init__(self, path: Path, origin: Origin, *, overwrite: bool) -> None:
        self.path, self.overwrite = path, overwrite
        self._held = b"" if overwrite else read_bytes(path)
        if not _RECORD_START.startswith(self._held[: len(_RECORD_START)]):
            raise occupied(path)
        earlier = read_origin(path)
        if not earlier and not overwrite and read_bytes(journal_path(path)):
            raise occupied(journal_path(path))
        changed = [
            name for name, value in origin.settings.items() if earlier and earlier.settings.get(name) != value
        ]
        if changed and self._held:
            raise InputError(
                f"{path} was made with other settings or input ({', '.join(changed)}). "
                "Choose another name, or pass --overwrite."
            )
        lines = complete_lines(journal_path(path))[1:] if earlier and not changed else []
        try:
            self._known: dict[str, Any] = dict(map(json.loads, lines))
        except (ValueError, TypeError):
            self._known = {}  # a damaged journal costs time, and nothing else
        self._origin = origin
        self._is_open = False

    def remember(self, key: object, work: Callable[[], Value]) -> Value:
        name = digest(key)
        if name not in self._known:
            self._known[name] = work()
            if self._is_open:
                append_line(journal_path(self.path), json.dumps([name, self._known[name]]) + "\n", sync=False)
        value: Value = self._known[name]
        return value

    def saving(self, questions: Iterable[Question]) -> Iterator[Question]:
        """Pass on each question once it is on disk. Stop if the file holds anything but those before it."""
        held = iter(self._held.splitlines(keepends=True))
        for question in questions:
            line, old = json_line(question), next(held, b"")
            is_whole = old.endswith(b"\n")
            if not (old.rstrip() == line.encode().rstrip() if is_whole else line.encode().startswith(old)):
                raise occupied(self.path)
            if not is_whole:
                self._open()
                append_line(self.path, line)
            yield question
        if any(map(bytes.strip, held)):
            raise InputError(
                f"{self.path} already holds more than this run gives. "
                "Raise -n, choose another name, or pass --overwrite."
            )

    def _open(self) -> None:
        if not self._is_open:
            if self.overwrite:
                write_lines(self.path, [])
            lines = [self._origin.model_dump_json(), *map(json.dumps, self._known.items())]
            write_lines(journal_path(self.path), (f"{line}\n" for line in lines))
            self._is_open = True
