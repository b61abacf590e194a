"""Names what one move of Ramee has over another, as a value for a front end to word."""

from engine.cards import Card, without
from engine.game import Reason
from engine.ramee.assist import layout, partners, why
from engine.ramee.melds import is_joker
from engine.ramee.move import DROP, Move
from engine.ramee.view import View
from engine.ramee.warnings import warnings


def why_better(view: View, made: Move, better: Move) -> Reason[Card]:
    """Something that is true of `better`, and not of the move that was made."""
    if made == DROP:
        return Reason("worth playing")
    if made.verb == "declare" and better.verb != "declare":
        return Reason("not complete")
    if made.card and better.card and better.verb == "discard":
        return _why_keep(view, made.card, better.card)
    reason = why(view, better)
    return Reason("likelier") if reason.code == "best odds" else reason


def _why_keep(view: View, thrown: Card, instead: Card) -> Reason[Card]:
    if is_joker(thrown, view.wild) and not is_joker(instead, view.wild):
        return Reason("keeps a joker")
    was_left, would_be_left = (without(view.hand, [card]) for card in (thrown, instead))
    was, would_be = layout(view, was_left), layout(view, would_be_left)
    if len(would_be.strays) < len(was.strays) or (was.lacking and not would_be.lacking):
        return Reason("keeps a meld", (thrown,))
    if warnings(view, thrown) and not warnings(view, instead):
        return Reason("does not feed", (thrown,))
    if thrown in would_be.strays and (friends := partners(view, thrown, without(would_be.strays, [thrown]))):
        return Reason("keeps together", (thrown, friends[0]))
    return Reason("likelier")
