"""Says what the end of a play-out of Thirteen is worth to one seat, under the table's scoring."""

from engine.thirteen.payments import closing_payments, net
from engine.thirteen.players.masks import Mask, cards_in
from engine.thirteen.players.playout import Ending
from engine.thirteen.rules import HAND_SIZE, Rules
from engine.thirteen.scoring import COST_OF_A_TWO, PLACE_POINTS
from engine.thirteen.shapes import TWO
from engine.thirteen.view import View

A_CARD_LEFT = 0.02
"""In wins. It tells a near miss from a rout, and keeps a lost hand playing sensibly."""
A_PLACE = 0.05
"""In wins. Places that earn no points are still told apart."""


def worth(ending: Ending, view: View, seat: int) -> float:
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
