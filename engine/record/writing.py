"""Writes the record of a finished deal as text."""

from collections.abc import Sequence

from engine import GAMES
from engine.record.deal import Record
from engine.record.lines import marked
from engine.record.values import spelt
from engine.seal import seal

FORMAT = "thirteen record"
VERSION = "2"

_LONGEST_NAME = 64
_JOINERS = "\u200c\u200d"  # not printable, but Indic scripts and emoji are spelt with them


def write(record: Record, names: Sequence[str] = ()) -> str:
    """`names`, by seat, become comments, for which nothing vouches."""
    rules = GAMES[record.game].dump_rules(record.rules)
    version, *rest = marked(
        [
            f"{FORMAT} {VERSION}",
            f"game {record.game}",
            f"preset {record.preset}",
            *(f"rule {option} {spelt(value)}" for option, value in rules.items()),
            f"seats {record.seats}",
            f"first {record.opening.first}",
            f"last_winner {spelt(record.opening.last_winner)}",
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
