"""A mover's view, put into masks."""

from typing import NamedTuple

from engine.thirteen.players.masks import Mask, mask_of, play_of
from engine.thirteen.players.playout import Turn
from engine.thirteen.unseen import unseen_cards
from engine.thirteen.view import View


class MaskedView(NamedTuple):
    hand: Mask
    unseen: Mask
    """Shares no bit with the hand, even where a card's twin is unseen."""
    turn: Turn


def masked(view: View) -> MaskedView:
    assert view.seat is not None, "an onlooker has no move"
    hand = mask_of(view.hand)
    table = play_of(view.to_beat) if view.to_beat else None
    turn = Turn(view.seat, table, view.played_by, view.passed)
    return MaskedView(hand, mask_of(view.hand + unseen_cards(view)) ^ hand, turn)
