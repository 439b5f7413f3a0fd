"""Bounds far above real use, past which a file is refused before it can exhaust memory or time."""

import gzip
import re
import zipfile
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from hopsmith.errors import InputError

MB = 1 << 20
# Markdown, HTML, text, and the XML inside a DOCX file.
TEXT_BYTES = 100 * MB
# PDF and DOCX files, which are mostly pictures, and files of chunks, packed or not.
FILE_BYTES = 1000 * MB
PAGES = 20_000
# Folders, and the values in a chunk's metadata.
DEPTH = 100
# The time to parse HTML grows with the square of its depth.
ELEMENT_DEPTH = 5_000

_TAG = re.compile(rb"<(/?)([a-z][a-z0-9-]*)", re.IGNORECASE)
# Elements that need no closing tag, and those of drawings, which close themselves.
_UNCLOSED = re.compile(
    rb"a|area|base|[bh]r|col|d[dt]|embed|img|input|li|link|meta|option|p|param|source|t[dhr]|tbody|track|wbr"
    rb"|circle|ellipse|line|mspace|path|polygon|polyline|rect|stop|use"
)


def check_size(path: Path, most: int) -> None:
    _check(path, path.stat().st_size, most, "is over")
    suffix = path.suffix.lower()
    if suffix == ".docx":
        with zipfile.ZipFile(path) as archive:
            parts = [
                part
                for part in archive.infolist()
                if not re.search(r"/(?:media|embeddings)/.*(?<!xml)$", part.filename)
            ]
        _check(path, sum(part.file_size for part in parts), TEXT_BYTES, "unpacks to over")
    elif suffix == ".gz":
        # The size that gzip records wraps around at 4 GB.
        with gzip.open(path) as stream:
            _check(path, stream.seek(most + 1), most, "unpacks to over")
    elif suffix == ".parquet":
        import pyarrow.parquet

        table = pyarrow.parquet.read_metadata(path)
        size = sum(table.row_group(at).total_byte_size for at in range(table.num_row_groups))
        _check(path, size, most, "unpacks to over")


def check_depth(metadata: Mapping[str, object], place: str) -> None:
    level: list[object] = [metadata]
    for _ in range(DEPTH + 1):
        # By identity, so that an object that holds itself many times does not multiply.
        holders = {id(value): value for value in level if isinstance(value, Mapping | list | tuple)}.values()
        level = [
            value
            for holder in holders
            for value in (holder.values() if isinstance(holder, Mapping) else holder)
        ]
        if not level:
            return
    raise InputError(f"{place}: its metadata nests over {DEPTH} deep. Flatten it.")


def check_elements(html: bytes, path: Path) -> None:
    opened: Counter[bytes] = Counter()
    depth = 0
    for tag in _TAG.finditer(html):
        name = tag[2].lower()
        if not _UNCLOSED.fullmatch(name):
            step = -bool(opened[name]) if tag[1] else 1
            opened[name] += step
            depth += step
            if depth > ELEMENT_DEPTH:
                raise InputError(
                    f"{path}: its elements nest over {ELEMENT_DEPTH:,} deep. Close its open tags."
                )


def _check(path: Path, size: int, most: int, fault: str) -> None:
    if size > most:
        raise InputError(f"{path}: {fault} {most // MB:,} MB. Split it into smaller files.")
