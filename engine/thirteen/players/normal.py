"""Thirteen's `normal` player keeps to the best split of its hand, and saves high cards until they count."""

from random import Random

from engine.thirteen.move import PASS, Move
from engine.thirteen.players.masked_view import masked
from engine.thirteen.players.masks import Play, cards_in
from engine.thirteen.players.tactics import Careful
from engine.thirteen.view import View


def choose(view: View, random: Random) -> Move:
    return move(view)


def move(view: View) -> Move:
    hand, unseen, turn = masked(view)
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
