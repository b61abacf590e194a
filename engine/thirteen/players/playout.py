"""Plays the rest of a deal of Thirteen at speed on bit masks, by the same rules as `engine.thirteen.play`."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.seats import clockwise
from engine.thirteen.players.masks import Mask, Play
from engine.thirteen.players.tactics import Tactics
from engine.thirteen.rules import HAND_SIZE


class Turn(NamedTuple):
    """Whose turn it is, what they must beat, who played it and who has passed."""

    seat: int
    table: Play | None = None
    played_by: int | None = None
    passed: frozenset[int] = frozenset()


class Ending(NamedTuple):
    """How one play-out of a deal ended."""

    out: list[int]
    """The seats that went out in the play-out, in order."""
    hands: list[Mask]
    turns: int


def play_out(
    hands: Sequence[Mask], undealt: Mask, players: Sequence[Tactics], turn: Turn, play: Play | None, outs: int
) -> Ending:
    """Make this play, or pass. Go on until so many more seats are out, or the seat that began is."""
    hands = list(hands)
    seat, table, holder, passed = turn
    unplayed = undealt + sum(hands)
    sizes = [hand.bit_count() or HAND_SIZE for hand in hands]
    shortest, next_shortest, *_ = sorted(sizes)
    orders = [clockwise(first, len(hands)) for first in range(len(hands))]
    waiting = [
        other for other in orders[seat][1:] if hands[other] and other not in passed and other != holder
    ]
    out: list[int] = []
    turns = 0
    while True:
        turns += 1
        if play:
            if holder is not None and hands[holder]:
                waiting.append(holder)
            table, holder = play, seat
            hands[seat] ^= play.cards
            unplayed ^= play.cards
            if not hands[seat]:
                out.append(seat)
                if seat == turn.seat or len(out) == outs:
                    return Ending(out, hands, turns)
            sizes[seat] = hands[seat].bit_count() or HAND_SIZE
            shortest, next_shortest, *_ = sorted(sizes)
        if waiting:
            seat = waiting.pop(0)
        else:
            assert holder is not None, "a round opens with a play"
            seat, *waiting = [other for other in orders[holder] if hands[other]]
            table = holder = None
        hand = hands[seat]
        rival = next_shortest if sizes[seat] == shortest else shortest
        if table:
            play = players[seat].follow(hand, table, unplayed ^ hand, rival)
        else:
            play = players[seat].lead(hand, unplayed ^ hand, rival)
