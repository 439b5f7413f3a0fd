"""Rows from a CSV file, whatever its separator and whatever stands above its header."""

import ast
import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from hopsmith.errors import InputError

_SEPARATORS = ",;\t|"
# The header is among this many first lines.
_TOP = 30
_LITERAL = re.compile(r"\s*(?:\[\s*(?:[\]\"'{]|[\[(]?\s*[\"']|[\d\s,]+\]\s*$)|\{\s*[\"'])")
_STRING = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*["]""")
# A bar that is not a table's, as those in "a | b" and "---|---" are.
_JOINT = re.compile(r"(?<![\s:-])\||\|(?![\s:-])")


def csv_rows(path: Path, *, header: Sequence[str]) -> Iterator[tuple[str, dict[str, str]]]:
    """Yield `(position, row)`. The header is the first line that has one of the names in `header`."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text (byte {error.start}). Save it as CSV UTF-8.") from error
    start, separator, names = _find_header(list(islice(io.StringIO(text), _TOP)), header, path)
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    reader = csv.reader(
        islice(io.StringIO(text), start, None), delimiter=separator, skipinitialspace=True, strict=True
    )
    first = start + 1
    try:
        for cells in reader:
            position, first = f"line {first}", start + reader.line_num + 1
            if any(map(str.strip, cells[len(names) :])):
                raise InputError(f"{path}, {position}: has more cells than the header. Check its quotes.")
            if any(map(str.strip, cells)) and list(map(str.strip, cells)) != names:
                yield position, {name: cell for name, cell in zip(names, cells, strict=False) if name or cell}
    except csv.Error as error:
        raise InputError(f"{path}, line {first}: not valid CSV ({error}).") from error


def cell_list(value: Any) -> Any:
    """A table's cell holds a list as Python, NumPy or JSON writes it, or as DeepEval joins it with bars."""
    if not isinstance(value, str):
        return value
    is_joined = _JOINT.search(value)
    if _LITERAL.match(value):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
        try:
            # NumPy prints no commas, and Python would join its strings into one.
            if "".join(_STRING.sub("", value).split()) == "[]":
                return list(map(ast.literal_eval, _STRING.findall(value)))
            return ast.literal_eval(value.strip())
        except (SyntaxError, ValueError, TypeError, RecursionError) as error:
            if not is_joined:
                raise ValueError("its list of passages is broken") from error
    return _JOINT.split(value) if is_joined else value.split("|")


def _find_header(lines: Sequence[str], wanted: Sequence[str], path: Path) -> tuple[int, str, list[str]]:
    headers = []
    for number, line in enumerate(lines, 1):
        for separator in _SEPARATORS:
            cells = next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True), [])
            names = list(map(str.strip, cells))
            if any(name.lower() in wanted for name in names):
                headers.append((number, separator, names))
    if not headers:
        found = next(filter(None, map(str.strip, lines)), "")[:80]
        raise InputError(
            f"{path}: needs a header with a column named {' or '.join(wanted[:9])}. It starts {found!r}."
        )
    # A name alone on its line may be a title above the real header.
    number, separator, names = max(headers, key=lambda header: sum(map(bool, header[2])) > 1)
    if twice := [name for name in names if name and names.count(name) > 1]:
        raise InputError(f"{path}, line {number}: two columns are named {twice[0]}. Rename one.")
    return number, separator, names
