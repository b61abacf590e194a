"""Ramee's `easy` player, a careless version of `normal`."""

from random import Random

from engine.ramee.melds import is_joker
from engine.ramee.plan import card_on_offer, completes, declaration, plan
from engine.ramee.players.normal import helps, throwable
from engine.ramee.state import DRAW_OPEN, DRAW_STOCK, Move, View

NOTICES = 0.6
"""The share of the open cards that would help it."""
PICKS_AMONG = 3


def choose(view: View, random: Random) -> Move:
    """Keep every meld, but overlook some open cards and take little care over which stray goes."""
    if not view.has_drawn:
        card = card_on_offer(view)
        is_wanted = card and (completes(view, card) or (random.random() < NOTICES and helps(view, card)))
        return DRAW_OPEN if is_wanted else DRAW_STOCK
    if winning := declaration(view):
        return winning
    choices, strays = throwable(view), plan(view.hand, view.wild, view.rules).strays
    loose = [card for card in choices[:PICKS_AMONG] if card in strays and not is_joker(card, view.wild)]
    return Move("discard", random.choice(loose or choices[:1]))
