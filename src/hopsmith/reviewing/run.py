"""`review`: open a set in the browser, or report how far its raters agree."""

import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread
from time import sleep

from hopsmith.errors import InputError
from hopsmith.output import check_writable, claimed
from hopsmith.progress import log, tell
from hopsmith.reviewing.agreement import Agreement, measure_agreement
from hopsmith.reviewing.blind import BlindDesk
from hopsmith.reviewing.deciding import DecidingDesk
from hopsmith.reviewing.server import Desk, serving


def review(
    questions: str | Path,
    *,
    port: int = 0,
    browser: bool = True,
    blind: bool = False,
    rater: str | None = None,
    agreement: bool = False,
) -> list[Agreement] | None:
    """Serve the page for the file `questions` until interrupted. Port 0 is any free port.

    With `agreement`, serve nothing, and return the figures for the ratings that were collected blind.
    """
    if agreement and (blind or rater is not None):
        raise InputError("--agreement reports on all raters. Leave out --blind and --rater.")
    if blind != (rater is not None):
        raise InputError("--blind and --rater NAME go together. Give both, or neither.")
    if agreement:
        return measure_agreement(Path(questions))
    with opened(Path(questions), port=port, rater=rater) as address, suppress(KeyboardInterrupt):
        # A warning, since a caller whose logger is quiet needs the address too.
        log.warning(f"The page is at {address}\nPress Ctrl-C here when you are done.")
        if browser:
            # A browser that runs in the terminal does not return until it is closed.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        while True:
            sleep(1)  # unlike a wait for a lock, this ends at Ctrl-C on Windows too
    return None


@contextmanager
def opened(path: Path, *, port: int = 0, rater: str | None = None) -> Iterator[str]:
    """Serve a set's page for as long as the block lasts, and yield its address."""
    desk: Desk = DecidingDesk(path) if rater is None else BlindDesk(path, rater)
    check_writable(desk.output, inputs=[path])
    with claimed(desk.output):
        desk.load()
        with serving(desk, port) as address:
            tell(f"Each change is saved at once in {desk.output}.")
            yield address
