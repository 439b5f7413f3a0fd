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
# Other tools, whose loaders test the exports. Their requirements clash with ours.
LOADERS = VENV / "loaders"
PYTHON = "Scripts/python.exe" if os.name == "nt" else "bin/python"
BEIR = "beir==2.2.0"
CPU_TORCH = "torch==2.13.0+cpu"
CPU_INDEX = "https://download.pytorch.org/whl/cpu"

TASKS = {
    "demo": [["hopsmith", "generate", "examples/veldmark", "-n", "6", "--hops", "2,3", "--show"]],
    "test": [["pytest", "--numprocesses", "2", "--dist", "loadfile"]],
    "lint": [["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"]],
}


def run(*arguments, inside=VENV, **options):
    return subprocess.run([inside / PYTHON, "-m", *arguments], cwd=ROOT, **options).returncode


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


def set_up_loaders():
    listed = ROOT / "tests" / "exports" / "loaders.txt"
    stamp, requirements = LOADERS / "installed", listed.read_bytes() + BEIR.encode()
    if stamp.exists() and stamp.read_bytes() == requirements:
        return
    print(f"Installing into {LOADERS}. This happens once.", file=sys.stderr)
    venv.create(LOADERS, with_pip=True, clear=True)
    # uv is many times as quick as pip at this. BEIR's loader needs none of its requirements, such as torch.
    install = ["uv", "pip", "install", "--quiet", "--python", LOADERS]
    commands = [["pip", "install", "--quiet", "uv"], [*install, "-r", listed], [*install, "--no-deps", BEIR]]
    if any(run(*command, inside=LOADERS) for command in commands):
        sys.exit("Could not install the tools that load the exports.")
    stamp.write_bytes(requirements)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=TASKS)
    task = parser.parse_args().task
    set_up("." if task == "demo" else ".[dev]")
    if task == "test":
        set_up_loaders()
        # The test processes would slow each other if each took every core.
        os.environ.setdefault("OMP_NUM_THREADS", str(max((os.cpu_count() or 1) // 2, 1)))
    for command in TASKS[task]:
        if status := run(*command):
            sys.exit(status)


if __name__ == "__main__":
    main()
