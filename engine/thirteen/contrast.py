"""Names what one move of Thirteen has over another, as a value for a front end to word."""

from engine.cards import Card
from engine.game import Reason
from engine.thirteen.assist import plays_after, why
from engine.thirteen.move import Move
from engine.thirteen.prices import leftovers
from engine.thirteen.shapes import strength
from engine.thirteen.unseen import is_unbeatable, risks_a_chop
from engine.thirteen.view import View
from engine.thirteen.warnings import warnings


def why_better(view: View, made: Move, better: Move) -> Reason[Card]:
    """Something that is true of `better`, and not of the move that was made."""
    if not made.cards or len(better.cards) == len(view.hand):
        reason = why(view, better)
        return Reason("played out") if reason.code == "best odds" else reason
    left = plays_after(view, better)
    if not better.cards:
        if view.rules.has_prices and risks_a_chop(view, made):
            return Reason("risks a chop", made.cards)
        breaks_up = plays_after(view, made) >= left
        return Reason("no nearer" if breaks_up else "saves cards", made.cards)
    is_higher = strength(better.cards[-1]) > strength(made.cards[-1])
    for warning in warnings(view):
        if warning.code == "next has one card" and len(made.cards) == 1 and (is_higher or better.cards[1:]):
            return Reason("blocks the next")
        shed = tuple(card for card in warning.cards if card in better.cards and card not in made.cards)
        if shed:
            return Reason("sheds leftovers", shed, points=leftovers(shed, view.rules))
    if left < plays_after(view, made):
        return Reason("fewer plays", count=left)
    if is_unbeatable(view, better) and not is_unbeatable(view, made):
        return Reason("unbeatable")
    if not is_higher:
        kept = tuple(card for card in made.cards if card not in better.cards)
        return Reason("saves cards", kept) if kept else Reason("played out")
    return Reason("harder to beat" if view.to_beat else "played out")
