"""A record as text."""

from collections.abc import Sequence

from engine.record.deal import Record
from engine.record.lines import marked
from engine.record.settings import word_for
from engine.seal import seal

FORMAT = "thirteen record"
VERSION = "1"

_LONGEST_NAME = 64
_JOINERS = "\u200c\u200d"  # not printable, but Indic scripts and emoji are spelt with them


def write(record: Record, names: Sequence[str] = ()) -> str:
    """`names`, by seat, become comments, for which nothing vouches."""
    version, *rest = marked(
        [
            f"{FORMAT} {VERSION}",
            f"game {record.game}",
            f"preset {record.preset}",
            *(f"switch {switch} {word_for(value)}" for switch, value in record.switches),
            f"seats {record.seats}",
            f"first {record.opening.first}",
            f"last_winner {word_for(record.opening.last_winner)}",
            f"seal {seal(record.seed)}",
            f"seed {record.seed.hex()}",
            " ".join(["taps", *record.taps]),
            *(f"hand {seat} {' '.join(hand)}" for seat, hand in enumerate(record.hands)),
            *(f"{seat} {move}" for seat, move in record.moves),
            f"scores {' '.join(map(str, record.scores))}",
        ]
    )
    comments = [f"# Seat {seat}: {_harmless(name)}".rstrip() for seat, name in enumerate(names)]
    return "".join(f"{line}\n" for line in (version, *comments, *rest))


def _harmless(name: str) -> str:
    """A name that can neither end its comment nor steer a terminal."""
    one_line = " ".join(name.split())
    return "".join(char for char in one_line if char.isprintable() or char in _JOINERS)[:_LONGEST_NAME]
