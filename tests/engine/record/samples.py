"""The recorded games in seeds/, and ways to tamper with them."""

from pathlib import Path

import pytest

from engine.record import RecordError, read
from engine.record.text import marked

ROOT = Path(__file__).resolve().parents[3]
SEEDS = ROOT / "seeds"
VERSION1 = Path(__file__).parent / "version1"
"""Records as the first release wrote them. Never change them."""
VERSION1_NAMES = sorted(f"{path.parent.name}/{path.stem}" for path in VERSION1.glob("*/*.txt"))
NAMES = sorted(f"{path.parent.name}/{path.stem}" for path in SEEDS.glob("*/*.txt"))


def path_of(name, folder=SEEDS):
    return folder / f"{name}.txt"


def text_of(name, folder=SEEDS):
    return path_of(name, folder).read_text(encoding="utf-8")


def lines_of(name, folder=SEEDS):
    return [line for line in text_of(name, folder).splitlines() if not line.startswith("#")]


def with_line(lines, index, line):
    return [*lines[:index], line, *lines[index + 1 :]]


def forged(lines):
    """With the marks and the checksum worked out again."""
    return marked(line.partition(" [")[0] for line in lines[:-1])


def refusal(lines):
    with pytest.raises(RecordError) as caught:
        read("\n".join(lines))
    return caught.value
