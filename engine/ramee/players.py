"""Moves that no person chose: the computer's, and the one made when time is up."""

from random import Random

from engine.cards import Card
from engine.ramee.arrange import winning_discards
from engine.ramee.move import DRAW_OPEN, DRAW_STOCK, Move
from engine.ramee.plan import plan
from engine.ramee.ranking import least_useful_first
from engine.ramee.view import View


def safe_move(view: View) -> Move:
    if not view.has_drawn:
        return DRAW_STOCK
    return _declaration(view) or Move("discard", view.drawn)


def easy(view: View, random: Random) -> Move:
    """Follow the hand's plan, with no thought for what the others hold or have thrown."""
    if not view.has_drawn:
        wanted = view.open_card and DRAW_OPEN in view.moves and _helps(view, view.open_card)
        return DRAW_OPEN if wanted else DRAW_STOCK
    if declaration := _declaration(view):
        return declaration
    picked_up = view.history[-1].card
    return Move("discard", next(card for card in least_useful_first(view) if card != picked_up))


def _declaration(view: View) -> Move | None:
    winning = winning_discards(view.hand, view.wild, view.rules)
    return Move("declare", winning[0]) if winning else None


def _helps(view: View, card: Card) -> bool:
    """Whether it wins, or brings a needed run nearer, or leaves fewer strays once one is discarded."""
    with_it = (*view.hand, card)
    if winning_discards(with_it, view.wild, view.rules):
        return True
    now, then = plan(view.hand, view.wild, view.rules), plan(with_it, view.wild, view.rules)
    return (then.lacking, max(0, len(then.strays) - 1)) < (now.lacking, len(now.strays))
