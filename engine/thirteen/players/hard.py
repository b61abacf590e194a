"""Thirteen's `hard` player guesses the hidden hands many times, and plays its likeliest moves out in each."""

from itertools import islice
from random import Random

from engine.thirteen.move import PASS, Move, price
from engine.thirteen.players import normal
from engine.thirteen.players.masked_view import MaskedView, masked
from engine.thirteen.players.masks import is_top, play_of, tally_of
from engine.thirteen.players.playout import play_out
from engine.thirteen.players.rivals import guesses
from engine.thirteen.players.tactics import Careful
from engine.thirteen.players.worth import worth
from engine.thirteen.prices import leftovers
from engine.thirteen.view import View

TURNS = 5000
"""The budget: how many turns may be played out for one choice."""
MOST_GUESSES = 120
CANDIDATES = 6
HEAD_START = 1.5
"""In wins, for the move that `normal` would make: a smaller lead over it is likely to be luck."""
OUT_OF_THE_RACE = 4.0
"""A move that falls so many wins behind leaves the rest of the budget to the others."""
BURDEN_SHED = 0.3
"""Among moves that keep to the best split, those that shed most are tried first."""
LEFTOVER_SHED = 0.5
"""For each point. It earns a play of 2s or of a bomb its trial, though it weakens the hand."""


def choose(view: View, random: Random) -> Move:
    return search(view, random, effort=1)


def search(view: View, random: Random, effort: int) -> Move:
    """The move that does best in play-outs, given so many times the budget."""
    masks = masked(view)
    moves = _candidates(view, masks, normal.choose(view, random))
    if len(moves) == 1 or len(moves[0].cards) == len(view.hand):
        return moves[0]
    plays = {move: play_of(move.cards) if move.cards else None for move in moves}
    wins = dict.fromkeys(moves, 0.0) | {moves[0]: HEAD_START}
    turns = 0
    for guess in islice(guesses(view, masks, random), effort * MOST_GUESSES):
        for move in wins:
            ending = play_out(view.rules, *guess, masks.turn, plays[move], until=masks.turn.seat)
            wins[move] += worth(ending, view, masks.turn.seat)
            turns += ending.turns
        most = max(wins.values())
        wins = {move: won for move, won in wins.items() if won > most - effort**0.5 * OUT_OF_THE_RACE}
        if len(wins) == 1 or turns >= effort * TURNS:
            break
    return max(wins, key=wins.__getitem__)


def _candidates(view: View, masks: MaskedView, normal_move: Move) -> list[Move]:
    """`normal`'s move, a pass, and the plays that harm the hand least."""
    careful, tally = Careful(view.rules, len(view.counts)), tally_of(masks.hand)
    harm: dict[Move, float] = {}
    tried = set()
    for move in sorted((move for move in view.moves if move.cards), key=price):
        play = play_of(move.cards)
        combo = careful.combos[tally_of(play.cards)]
        # A higher suit is worth trying only if it makes the play safe.
        # Or if it is dearer to be left with.
        shed = leftovers(move.cards, view.rules) if view.rules.has_prices else 0
        variant = combo, is_top(play, masks.unseen), shed
        if variant not in tried:
            tried.add(variant)
            burden_left, _ = careful.plan(tally - combo.tally)
            harm[move] = burden_left + (1 - BURDEN_SHED) * combo.burden - LEFTOVER_SHED * shed
    moves = [normal_move, *([PASS] if view.to_beat else []), *sorted(harm, key=harm.__getitem__)]
    return list(dict.fromkeys(moves))[:CANDIDATES]
