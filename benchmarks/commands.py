"""Time each command on a small and a large input, on the command line and through the Python API.

The API's time is that of a process which already has its libraries and models loaded.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import hopsmith

DEMO = Path(__file__).resolve().parent.parent / "examples" / "veldmark"
LADDERS = DEMO.parent.parent / "recipes" / "ladders" / "invented.jsonl"


def cases(arguments, scratch):
    """Yield `(command, label, positional argument, options)`, the small input before the large."""
    yield "generate", "5 questions, 13 files", DEMO, {"n": 5}
    yield "generate", "50 questions, the collection", arguments.collection, {"n": 50}
    yield "ask", "13 files", DEMO, {"answer": "Okeley Institute"}
    yield "ask", "the collection", arguments.collection, {"answer": arguments.answer}
    for limit in (10, 200):
        yield "predict", f"{limit} examples", arguments.dataset, {"limit": limit}
    small = scratch / "predictions.jsonl"
    small.write_text(json.dumps({"question": "Who built it?", "reference": "Who built the light?"}) + "\n")
    yield "evaluate", "1 row", small, {}
    yield "evaluate", "the predictions", arguments.predictions, {}
    for limit in (16, 160):
        recipe = scratch / f"{limit}.toml"
        source = f"[[data]]\npath = '{LADDERS}'\nlabels = 'ladder'\nlimit = {limit}"
        recipe.write_text(f"base = 'google/flan-t5-base'\ncurriculum.first_stage = 4\n{source}")
        yield "train", f"{limit} examples", recipe, {}


def seconds(function, *arguments, **options):
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def command_line(*arguments, **options):
    flags = [f"-n{value}" if name == "n" else f"--{name}={value}" for name, value in options.items()]
    subprocess.run([sys.executable, "-m", "hopsmith", *arguments, *flags], check=True, capture_output=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--collection", type=Path, required=True, help="a large folder of documents")
    parser.add_argument("--answer", required=True, help="a phrase that the collection holds")
    parser.add_argument("--dataset", type=Path, required=True)
    parser.add_argument("--predictions", type=Path, required=True, help="a large file for evaluate")
    arguments = parser.parse_args()
    hopsmith.ask(DEMO, answer="Okeley Institute")
    print(
        "| command | input | command line, s | API, s | command line / API |\n| --- | --- | --- | --- | --- |"
    )
    print(f"| `--help` | | {seconds(command_line, '--help'):.2f} | | |")
    with tempfile.TemporaryDirectory() as scratch:
        for command, label, target, options in cases(arguments, Path(scratch)):
            times = []
            for run in (partial(command_line, command), getattr(hopsmith, command)):
                output = {"output": tempfile.mkdtemp(dir=scratch)} if command == "train" else {}
                times.append(seconds(run, target, **options, **output))
            print(
                f"| `{command}` | {label} | {times[0]:.1f} | {times[1]:.1f} | {times[0] / times[1]:.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
