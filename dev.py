"""Set up a virtual environment in .venv, then run the demo, the tests or the linters."""

import argparse
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CPU_TORCH = "torch==2.13.0+cpu"
CPU_INDEX = "https://download.pytorch.org/whl/cpu"

TASKS = {
    "demo": [["hopsmith", "generate", "examples/veldmark", "-n", "6", "--hops", "2,3", "--show"]],
    "test": [["pytest"]],
    "lint": [["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"]],
}


def run(*arguments, **options):
    return subprocess.run([PYTHON, "-m", *arguments], cwd=ROOT, **options).returncode


def set_up(target):
    """Install `target`, unless this version of the project's requirements is installed already."""
    stamp, requirements = VENV / f"installed{target}", (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == requirements:
        return
    print(f"Installing into {VENV}. This happens once.", file=sys.stderr)
    venv.create(VENV, with_pip=True)
    install = ["pip", "install", "--quiet"]
    # On Linux, PyPI's torch brings gigabytes of CUDA. A local mirror may have the CPU build, so ask it first.
    if sys.platform == "linux" and not shutil.which("nvidia-smi"):
        torch = [*install, "--no-deps", CPU_TORCH]
        if run(*torch, capture_output=True) and run(*torch, "--index-url", CPU_INDEX):
            sys.exit(f"Could not install {CPU_TORCH}.")
    if run(*install, "--editable", target):
        sys.exit("Could not install hopsmith.")
    stamp.write_bytes(requirements)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=TASKS)
    task = parser.parse_args().task
    set_up("." if task == "demo" else ".[dev]")
    for command in TASKS[task]:
        if status := run(*command):
            sys.exit(status)


if __name__ == "__main__":
    main()
