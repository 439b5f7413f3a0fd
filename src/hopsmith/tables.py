"""Rows from a CSV file, whatever its separator and whatever stands above its header."""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from hopsmith.errors import InputError

_SEPARATORS = ",;\t|"
# The header is among this many first lines.
_TOP = 30


def csv_rows(path: Path, *, header: Sequence[str]) -> Iterator[tuple[str, dict[str, str]]]:
    """Yield `(position, row)`. The header is the first line that has one of the names in `header`."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text (byte {error.start}). Save it as CSV UTF-8.") from error
    lines = io.StringIO(text)
    start, separator, names = _find_header(lines, header, path)
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            position = f"line {start + reader.line_num}"
            if any(map(str.strip, cells[len(names) :])):
                raise InputError(f"{path}, {position}: has more cells than the header. Check its quotes.")
            if any(map(str.strip, cells)) and list(map(str.strip, cells)) != names:
                yield position, {name: cell for name, cell in zip(names, cells, strict=False) if name or cell}
    except csv.Error as error:
        raise InputError(f"{path}, line {start + reader.line_num}: not valid CSV ({error}).") from error


def _find_header(lines: Iterator[str], wanted: Sequence[str], path: Path) -> tuple[int, str, list[str]]:
    for number, line in enumerate(islice(lines, _TOP), 1):
        for separator in _SEPARATORS:
            cells = next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True), [])
            names = list(map(str.strip, cells))
            if sum(map(bool, names)) > 1 and any(name.lower() in wanted for name in names):
                if twice := [name for name in names if name and names.count(name) > 1]:
                    raise InputError(f"{path}, line {number}: two columns are named {twice[0]}. Rename one.")
                return number, separator, names
    raise InputError(f"{path}: needs a header with a column named {' or '.join(wanted)}, among others.")
