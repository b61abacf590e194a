"""Thirteen's `normal` player keeps to the best split of its hand, and saves high cards until they count."""

from random import Random

from engine.thirteen.players.masks import Play, cards_in, chop_after_pass
from engine.thirteen.players.playout import masked
from engine.thirteen.players.tactics import tactics_for
from engine.thirteen.state import PASS, Move, View


def choose(view: View, random: Random) -> Move:
    return move(view)


def move(view: View) -> Move:
    hand, unseen, turn = masked(view)
    careful = tactics_for(view.rules, len(view.counts))
    rivals = [view.counts[seat] for seat in view.in_play if seat != view.seat]
    shortest, is_last_out = min(rivals), view.rules.scoring != "places" or len(rivals) == 1
    play: Play | None
    if turn.table and turn.seat in turn.passed:
        play = chop_after_pass(hand, turn.table, view.rules)
    elif turn.table:
        play = careful.follow(hand, turn.table, unseen, shortest, is_last_out)
    elif view.needs_lowest_card:
        play = careful.open(hand)
    else:
        play = careful.lead(hand, unseen, shortest)
    return Move(cards_in(play.cards)) if play else PASS
