"""Thirteen's `hard` player guesses the hidden hands many times, and plays its likeliest moves out in each."""

from itertools import islice
from random import Random

from engine.thirteen.move import PASS, Move, price
from engine.thirteen.payments import closing_payments, net
from engine.thirteen.players import normal
from engine.thirteen.players.masked_view import MaskedView, masked
from engine.thirteen.players.masks import Mask, cards_in, is_top, play_of, tally_of
from engine.thirteen.players.playout import Ending, play_out
from engine.thirteen.players.rivals import guesses
from engine.thirteen.players.tactics import Careful
from engine.thirteen.prices import leftovers
from engine.thirteen.rules import HAND_SIZE, Rules
from engine.thirteen.scoring import COST_OF_A_TWO, PLACE_POINTS
from engine.thirteen.shapes import TWO
from engine.thirteen.view import View

TURNS = 5000
"""The budget: how many turns may be played out for one choice."""
MOST_GUESSES = 120
CANDIDATES = 6
HEAD_START = 1.5
"""In wins, for the move that `normal` would make: a smaller lead over it is likely to be luck."""
OUT_OF_THE_RACE = 4.0
"""A move that falls so many wins behind leaves the rest of the budget to the others."""
A_CARD_LEFT = 0.02
"""In wins. It tells a near miss from a rout, and keeps a lost hand playing sensibly."""
A_PLACE = 0.05
"""In wins. Places that earn no points are still told apart."""
BURDEN_SHED = 0.3
"""Among moves that keep to the best split, those that shed most are tried first."""
LEFTOVER_SHED = 0.5
"""For each point. It earns a play of 2s or of a bomb its trial, though it weakens the hand."""


def choose(view: View, random: Random) -> Move:
    masks = masked(view)
    moves = _candidates(view, masks, normal.choose(view, random))
    if len(moves) == 1 or len(moves[0].cards) == len(view.hand):
        return moves[0]
    plays = {move: play_of(move.cards) if move.cards else None for move in moves}
    wins = dict.fromkeys(moves, 0.0) | {moves[0]: HEAD_START}
    turns = 0
    for guess in islice(guesses(view, masks, random), MOST_GUESSES):
        for move in wins:
            ending = play_out(view.rules, *guess, masks.turn, plays[move], until=masks.turn.seat)
            wins[move] += _worth(ending, view, masks.turn.seat)
            turns += ending.turns
        most = max(wins.values())
        wins = {move: won for move, won in wins.items() if won > most - OUT_OF_THE_RACE}
        if len(wins) == 1 or turns >= TURNS:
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


def _worth(ending: Ending, view: View, seat: int) -> float:
    """What the table's scoring makes of an ending, where a win is about 1."""
    seats = len(view.counts)
    if view.rules.has_prices:
        return points(ending, view, seat) / _points_of_a_win(view.rules, seats)
    if view.rules.scoring == "cards":
        paid = sum(map(_cost, ending.hands)) if seat in ending.out else -_cost(ending.hands[seat])
        return paid / (seats * HAND_SIZE / 2)
    if seat not in ending.out:
        return -A_CARD_LEFT * ending.hands[seat].bit_count()
    if view.rules.scoring == "winner":
        return 1.0
    ahead = len(view.out) + ending.out.index(seat)
    prize = PLACE_POINTS[ahead] if ahead < len(PLACE_POINTS) else 0
    return prize / PLACE_POINTS[0] + A_PLACE * (seats - 1 - ahead)


def points(ending: Ending, view: View, seat: int) -> int:
    """What the seat gained in a play-out.

    That stops once it is out, but the rest cannot change its points.
    """
    hands = [cards_in(hand) for hand in ending.hands]
    due = closing_payments(view.rules, [*view.out, *ending.out], ending.frozen, hands)
    return net(due, seat) + ending.chop_points[seat]


def _points_of_a_win(rules: Rules, seats: int) -> float:
    """Roughly how much better a win is than a loss."""
    if rules.scoring == "cards":
        return max(1, rules.card_price) * seats * HAND_SIZE / 2
    return max(1, 2 * rules.place_prices[0])


def _cost(hand: Mask) -> int:
    return hand.bit_count() + (COST_OF_A_TWO - 1) * (hand >> 8 * TWO).bit_count()
