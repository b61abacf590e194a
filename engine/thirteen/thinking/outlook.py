"""A mover's view, put into masks."""

from typing import NamedTuple

from engine.thirteen.move import PASS, Move
from engine.thirteen.thinking.masks import Mask, Play, cards_in, mask_of, play_of
from engine.thirteen.thinking.playout import Turn
from engine.thirteen.thinking.tactics import Careful
from engine.thirteen.unseen import unseen_cards
from engine.thirteen.view import View


class Outlook(NamedTuple):
    hand: Mask
    unseen: Mask
    """Shares no bit with the hand, even where a card's twin is unseen."""
    turn: Turn


def outlook_of(view: View) -> Outlook:
    assert view.seat is not None, "an onlooker has no move"
    hand = mask_of(view.hand)
    table = play_of(view.to_beat) if view.to_beat else None
    turn = Turn(view.seat, table, view.played_by, view.passed)
    return Outlook(hand, mask_of(view.hand + unseen_cards(view)) ^ hand, turn)


def careful_move(view: View) -> Move:
    hand, unseen, turn = outlook_of(view)
    careful = Careful(view.rules, len(view.counts))
    shortest = min(count for seat, count in enumerate(view.counts) if count and seat != view.seat)
    play: Play | None
    if turn.table:
        play = careful.follow(hand, turn.table, unseen, shortest)
    elif view.needs_lowest_card:
        play = careful.open(hand)
    else:
        play = careful.lead(hand, unseen, shortest)
    return Move(cards_in(play.cards)) if play else PASS
