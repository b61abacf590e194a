"""Turns the view of Thirteen's mover into the bit masks that the computer players think with."""

from typing import NamedTuple

from engine.thirteen.players.masks import Mask, mask_of, play_of
from engine.thirteen.players.playout import Turn
from engine.thirteen.unseen import unseen_cards
from engine.thirteen.view import View


class MaskedView(NamedTuple):
    """The mover's hand, the unseen cards and the turn, as bit masks."""

    hand: Mask
    unseen: Mask
    """Shares no bit with the hand, even where a card's twin is unseen."""
    turn: Turn


def masked(view: View) -> MaskedView:
    assert view.seat is not None, "an onlooker has no move"
    hand = mask_of(view.hand)
    table = play_of(view.to_beat) if view.to_beat else None
    owed = (chop.victim, chop.debt) if (chop := view.standing_chop) else (0, 0)
    turn = Turn(view.seat, table, view.played_by, view.passed, view.frozen, *owed)
    return MaskedView(hand, mask_of(view.hand + unseen_cards(view)) ^ hand, turn)
