"""Rows from JSON, JSON Lines, gzip, Parquet and CSV files, one at a time, each with its place."""

import codecs
import gzip
import io
import zlib
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import ijson
from pydantic import ValidationError
from pydantic_core import from_json

from hopsmith.errors import InputError
from hopsmith.tables import csv_rows

Row = dict[str, Any]


def read_rows(
    path: Path, *, fields: Container[str] | None = None, header: Sequence[str] = ()
) -> Iterator[tuple[str, Row]]:
    """Yield `(place, row)`. The place names the file and position.

    Keys are put in lower case: all of them, or only those among `fields`.
    CSV is read only with `header`, the names of which its header has at least one.
    """
    reader: Callable[[Path], Iterator[tuple[str, Any]]] = _json_rows
    if path.suffix.lower() == ".parquet":
        reader = _parquet_rows
    elif header and path.suffix.lower() in (".csv", ".tsv"):
        reader = partial(csv_rows, header=header)
    try:
        for position, row in reader(path):
            place = f"{path}, {position}"
            if not isinstance(row, dict):
                raise InputError(f"{place}: expected an object, found {type(row).__name__}.")
            yield place, lower_keys(row, fields)
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text. Save it as UTF-8.") from error
    except (OSError, EOFError, ValueError, RecursionError, zlib.error) as error:
        raise InputError(f"{path}: cannot be read: {getattr(error, 'strerror', None) or error}.") from error


def lower_keys(row: Row, fields: Container[str] | None = None) -> Row:
    names = {key: key.strip().lower() for key in row}
    return {name if fields is None or name in fields else key: row[key] for key, name in names.items()}


@contextmanager
def located(place: str) -> Iterator[None]:
    """Report a value that breaks its schema as bad input at `place`."""
    try:
        yield
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()[:3])
        raise InputError(f"{place}: {'; '.join(fault.removeprefix(': ') for fault in faults)}.") from error
    except ValueError as error:
        raise InputError(f"{place}: {error}.") from error
    except SyntaxError as error:  # from `cell_list`
        raise InputError(f"{place}: its list of passages is broken ({error.msg}).") from error


def _parquet_rows(path: Path) -> Iterator[tuple[str, Any]]:
    import pyarrow.parquet

    batches = pyarrow.parquet.ParquetFile(path).iter_batches(batch_size=256)
    for number, row in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
        yield f"row {number}", row


def _json_rows(path: Path) -> Iterator[tuple[str, Any]]:
    name = path.name.lower()
    with gzip.open(path) if name.endswith(".gz") else path.open("rb") as stream:
        if stream.peek(3).startswith(codecs.BOM_UTF8):
            stream.read(3)
        is_array = stream.peek(4096).lstrip().startswith(b"[")
        number = 0
        if is_array or name.removesuffix(".gz").endswith(".json"):
            values = ijson.items(stream, "item" if is_array else "", multiple_values=True, use_float=True)
            try:
                for number, row in enumerate(values, 1):
                    yield f"row {number}", row
            except ijson.JSONError as error:
                cause = str(error).splitlines()[0].rstrip(".")
                raise InputError(f"{path}, row {number + 1}: not valid JSON ({cause}).") from error
            return
        for number, line in enumerate(io.TextIOWrapper(stream, encoding="utf-8"), 1):
            if line.strip():
                try:
                    row = from_json(line.strip())
                except ValueError as error:
                    cause = str(error).replace("line 1 ", "")
                    raise InputError(f"{path}, line {number}: not valid JSON ({cause}).") from error
                yield f"line {number}", row
