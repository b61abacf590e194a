"""Finds or downloads a Python of the Lambda's version, since no other can write its `.pyc` files."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

PYTHON = "3.13"
UV = "uv==0.13.15"
"""Each release of uv knows the checksums of the interpreters that it downloads."""


def find_python() -> str | None:
    """One that is already on this machine."""
    return _first_fit(_candidates())


def fetch_python(folder: Path) -> str | None:
    """One that uv downloads into `folder`, the first time. Nothing is installed anywhere else."""
    if python := _first_fit(_installs(folder)):
        return python
    print(f"Fetching Python {PYTHON} into {folder}, to compile the zip with.", file=sys.stderr)
    with tempfile.TemporaryDirectory() as tools:
        get_uv = ["pip", "install", "--quiet", "--only-binary=:all:", f"--target={tools}", UV]
        get_python = ["uv", "python", "install", "--quiet", "--no-bin", "--no-registry", "--no-cache"]
        for step in get_uv, [*get_python, f"--install-dir={folder}", PYTHON]:
            environment = {**os.environ, "PYTHONPATH": tools}
            done = subprocess.run(
                [sys.executable, "-m", *step], env=environment, capture_output=True, text=True
            )
            if done.returncode:
                print(done.stderr.strip(), file=sys.stderr)
                return None
    return _first_fit(_installs(folder))


def _first_fit(candidates: Iterable[str]) -> str | None:
    probe = "import sys; print(sys.implementation.cache_tag, sys.version_info.releaselevel)"
    wanted = f"cpython-{PYTHON.replace('.', '')} final"
    for python in candidates:
        # Each is asked, because a pyenv shim exists even where it refuses to run.
        try:
            answer = subprocess.run([python, "-I", "-c", probe], capture_output=True, text=True)
        except OSError:
            continue
        if answer.stdout.strip() == wanted:
            return python
    return None


def _candidates() -> Iterator[str]:
    yield sys.executable
    for folder in os.get_exec_path():
        if python := shutil.which(f"python{PYTHON}", path=folder):
            yield python
    yield from _installs(Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv") / "versions")
    yield from _installs(Path.home() / ".local/share/uv/python")


def _installs(folder: Path) -> list[str]:
    return sorted(map(str, [*folder.glob(f"*/bin/python{PYTHON}"), *folder.glob("*/python.exe")]))
