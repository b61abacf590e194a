"""Judges how much better one move of Thirteen is than another, by what the mover knew."""

from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean, stdev

from engine.thirteen.players.masks import play_of
from engine.thirteen.players.playout import masked, play_out, worth
from engine.thirteen.players.rivals import guesses
from engine.thirteen.state import Move, View

TURNS = 3500
"""The budget: how many turns may be played out for one pair of moves."""
MOST_GUESSES = 200
CLEAR_GAIN = 0.08
"""In wins. A smaller gain is not worth a player's attention, however sure it is."""
CLEAR_OF_LUCK = 2.0
"""In standard errors."""


def margin(view: View, made: Move, better: Move, random: Random) -> float:
    """How much better `better` is than `made`: 1 or more if clearly so, and 0 or less if not at all.

    Both are played out in the same guesses at the hidden hands. The mean gain must be large, and beyond luck.
    """
    if made == better:
        return 0.0
    masks = masked(view)
    seat = masks.turn.seat
    plays = [play_of(move.cards) if move.cards else None for move in (made, better)]
    gains, turns = [], 0
    for guess in islice(guesses(view, masks, random), MOST_GUESSES):
        was, might_be = (play_out(view.rules, *guess, masks.turn, play, until=seat) for play in plays)
        gains.append(worth(might_be, view.rules, seat, view.out) - worth(was, view.rules, seat, view.out))
        turns += was.turns + might_be.turns
        if turns >= TURNS:
            break
    return fmean(gains) / max(CLEAR_GAIN, CLEAR_OF_LUCK * stdev(gains) / sqrt(len(gains)))
