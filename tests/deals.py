"""Deals between four people, recorded call by call."""

from typing import NamedTuple

from tests.room import open_room
from tests.wiretap import Invocation, tapping

THINK_SECONDS = (3, 5, 8, 13, 6, 2, 10, 25)
"""In turn. The quick ones leave the table lagging, and the slow one earns a mention."""


class Recording(NamedTuple):
    invocations: list[Invocation]
    """From the command that opens the lobby to the last alarm after the result."""
    moves: list[Invocation]
    """Those that made a move. All but the last, which ends the deal, are ordinary."""


def record_deal(game, seed, on="moto", think_seconds=THINK_SECONDS, **room_options):
    with open_room(on=on, seed=seed, **room_options) as room, tapping(room) as invocations:
        room.start(f"/{game}")
        moves = []
        while room.stored().mover:
            room.wait(think_seconds[(seed + len(moves)) % len(think_seconds)])
            room.mover.play()
            moves.append(invocations[-1])
        room.wait(3600)
        return Recording(invocations, moves)


def calls_until_the_next_hand(move):
    """An invocation's calls up to the one that shows somebody their turn, or None if none does."""
    at = next((at for at, call in enumerate(move.calls) if "Your turn" in call.params.get("text", "")), None)
    return None if at is None else move.calls[: at + 1]
