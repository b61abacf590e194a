"""The recorded games in seeds/, and ways to tamper with them."""

from pathlib import Path

import pytest

from engine.record import RecordError, read
from engine.record.lines import marked

ROOT = Path(__file__).resolve().parents[3]
SEEDS = ROOT / "seeds"
NAMES = sorted(f"{path.parent.name}/{path.stem}" for path in SEEDS.glob("*/*.txt"))


def path_of(name):
    return SEEDS / f"{name}.txt"


def text_of(name):
    return path_of(name).read_text(encoding="utf-8")


def lines_of(name):
    return [line for line in text_of(name).splitlines() if not line.startswith("#")]


def with_line(lines, index, line):
    return [*lines[:index], line, *lines[index + 1 :]]


def forged(lines):
    """With the marks and the checksum worked out again."""
    return marked(line.partition(" [")[0] for line in lines[:-1])


def refusal(lines):
    with pytest.raises(RecordError) as caught:
        read("\n".join(lines))
    return caught.value
