"""Says what the end of a play-out of Thirteen is worth to one seat, under the table's scoring."""

from collections.abc import Sequence

from engine.thirteen.payments import closing_payments, net
from engine.thirteen.players.masks import Mask, cards_in
from engine.thirteen.players.playout import Ending
from engine.thirteen.rules import HAND_SIZE, Rules
from engine.thirteen.scoring import COST_OF_A_TWO, PLACE_POINTS
from engine.thirteen.shapes import TWO

A_PLACE = 0.05
"""In wins. Places that earn no points are still told apart."""


def worth(ending: Ending, rules: Rules, seat: int, already_out: Sequence[int]) -> float:
    """What the table's scoring makes of an ending, where a win is about 1."""
    seats = len(ending.hands)
    if rules.has_prices:
        return points(ending, rules, seat, already_out) / points_of_a_win(rules, seats)
    if rules.scoring == "cards":
        paid = sum(map(_cost, ending.hands)) if seat in ending.out else -_cost(ending.hands[seat])
        return paid / (seats * HAND_SIZE / 2)
    if seat not in ending.out:
        return 0.0
    if rules.scoring == "winner":
        return 1.0
    ahead = len(already_out) + ending.out.index(seat)
    prize = PLACE_POINTS[ahead] if ahead < len(PLACE_POINTS) else 0
    return prize / PLACE_POINTS[0] + A_PLACE * (seats - 1 - ahead)


def points(ending: Ending, rules: Rules, seat: int, already_out: Sequence[int]) -> int:
    """What the seat gained in a play-out.

    That stops once it is out, but the rest cannot change its points.
    """
    hands = [cards_in(hand) for hand in ending.hands]
    due = closing_payments(rules, [*already_out, *ending.out], ending.frozen, hands)
    return net(due, seat) + ending.chop_points[seat]


def points_of_a_win(rules: Rules, seats: int) -> float:
    """Roughly how much better a win is than a loss."""
    if rules.scoring == "cards":
        return max(1, rules.card_price) * seats * HAND_SIZE / 2
    return max(1, 2 * rules.place_prices[0])


def _cost(hand: Mask) -> int:
    return hand.bit_count() + (COST_OF_A_TWO - 1) * (hand >> 8 * TWO).bit_count()
