"""Reference data that lives beside the clone, in ../shared/data."""

from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "data"


def shared_text(name):
    """The file's text. Call it inside a test: that test is skipped where the file is absent."""
    path = FOLDER / name
    if not path.exists():
        pytest.skip(f"../shared/data/{name} is absent")
    return path.read_text(encoding="utf-8")
