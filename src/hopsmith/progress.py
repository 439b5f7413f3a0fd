"""Messages and progress bars. They go to stderr, never to stdout."""

import logging
import sys
from typing import Never

from tqdm import tqdm

from hopsmith.display import printable

log = logging.getLogger("hopsmith")


def tell(message: str) -> None:
    log.info(message)


def progress_bar(label: str, *, total: int | None, done: int = 0, unit: str) -> "tqdm[Never]":
    """A bar with the time left, shown when the `hopsmith` logger shows messages."""
    return tqdm(
        desc=label,
        total=total,
        initial=done,
        unit=f" {unit}",
        smoothing=0,
        mininterval=0.2 if sys.stderr.isatty() else 30,
        disable=not log.isEnabledFor(logging.INFO),
    )


class _AboveTheBar(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tqdm.write(printable(self.format(record)), file=sys.stderr)


def show_messages() -> None:
    log.handlers = [_AboveTheBar()]
    log.setLevel(logging.INFO)
    log.propagate = False
