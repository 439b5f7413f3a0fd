"""Take the README's picture of the review page: python docs/screenshot.py SET.jsonl [--question N]"""

import argparse
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from hopsmith.reviewing.run import opened

MOST_BYTES = 150_000


@contextmanager
def chromium() -> Iterator[Browser]:
    """The Chromium on PATH, or else the one from `playwright install chromium`."""
    with sync_playwright() as playwright:
        program = shutil.which("chromium") or shutil.which("chromium-browser")
        yield playwright.chromium.launch(
            executable_path=program, args=["--disable-gpu", "--disable-quic", "--disable-lcd-text"]
        )


def take(browser: Browser, questions: Path, output: Path, *, number: int = 1, height: int = 780) -> None:
    with opened(questions) as address, browser.new_page(viewport={"width": 1280, "height": height}) as page:
        page.goto(address)
        page.locator(".ladder").wait_for()
        for key in ["Home", *"j" * (number - 1)]:
            page.keyboard.press(key)
        page.locator(".ladder").wait_for()
        picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    # A palette makes the file a third of the size.
    picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1).save(output, optimize=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", type=Path, help="shown with the decisions that it has")
    parser.add_argument("--question", type=int, default=1, help="the question to show, from 1")
    parser.add_argument("--height", type=int, default=780)
    parser.add_argument("-o", "--output", type=Path, default=Path(__file__).with_name("review.png"))
    arguments = parser.parse_args()
    with chromium() as browser:
        take(browser, arguments.set, arguments.output, number=arguments.question, height=arguments.height)
    if (size := arguments.output.stat().st_size) > MOST_BYTES:
        raise SystemExit(f"{arguments.output} has {size:,} bytes, over {MOST_BYTES:,}. Lower --height.")


if __name__ == "__main__":
    main()
