"""Other projects' test cases, which live beside the clone, in ../shared/data."""

from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "data"
CASES = ("peer_cases.jsonl", "scoring_cases.jsonl")


class CasesAbsent(pytest.skip.Exception):
    """The only skip that `--no-skips` allows."""


def shared_text(name):
    """The file's text. Call it inside a test: that test is skipped where the file is absent."""
    assert name in CASES, f"a plain clone has no {name}"
    path = FOLDER / name
    if not path.exists():
        raise CasesAbsent(f"../shared/data/{name} is absent")
    return path.read_text(encoding="utf-8")
