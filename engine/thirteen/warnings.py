"""What a mover in Thirteen is warned of, as values for a front end to word."""

from engine.cards import Card
from engine.game import Reason
from engine.seats import clockwise
from engine.thirteen.assist import CLOSE_TO_OUT
from engine.thirteen.prices import leftovers
from engine.thirteen.shapes import TWO, height
from engine.thirteen.view import View


def warnings(view: View) -> list[Reason[Card]]:
    """Only what this move can still do something about."""
    assert view.seat is not None, "an onlooker has no move"
    rivals = [seat for seat in clockwise(view.seat, len(view.counts))[1:] if seat in view.in_play]
    found: list[Reason[Card]] = []
    follower = next((seat for seat in rivals if seat not in view.passed), None)
    has_single = any(len(move.cards) == 1 for move in view.moves)
    if follower is not None and view.counts[follower] == 1 < len(view.hand) and has_single:
        found.append(Reason("next has one card", seat=follower))
    if rot := _rotting(view, rivals):
        found.append(rot)
    return found


def _rotting(view: View, rivals: list[int]) -> Reason[Card] | None:
    """A 2 rots when it is still in the hand at the end, and its holder pays for it."""
    assert view.seat is not None
    twos = tuple(card for card in view.hand if height(card) == TWO)
    if not view.rules.has_prices or not any(card in twos for move in view.moves for card in move.cards):
        return None
    # Where places are paid, only the last player and the frozen pay for leftovers.
    ends_with_one = view.rules.scoring == "cards" or not view.played(view.seat)
    closest = (min if ends_with_one else max)(rivals, key=view.counts.__getitem__)
    price = leftovers(twos, view.rules)
    return Reason("twos rot", twos, points=price) if price and view.counts[closest] <= CLOSE_TO_OUT else None
