"""Ramee's `normal` player, which looks only at its own hand."""

from random import Random

from engine.cards import Card
from engine.ramee.melds import is_joker
from engine.ramee.plan import card_on_offer, completes, declaration, least_useful_first, plan
from engine.ramee.players.dropping import is_hopeless, should_drop
from engine.ramee.state import DRAW_OPEN, DRAW_STOCK, DROP, Move, View


def choose(view: View, random: Random) -> Move:
    # With 21 cards it leaves the finer judgements to `hard`.
    thinks_of_dropping = not view.rules.twenty_one or is_hopeless(view)
    return DROP if thinks_of_dropping and should_drop(view) else move(view)


def move(view: View) -> Move:
    """Follow the hand's plan, with no thought for what the others hold or have thrown."""
    if view.has_drawn:
        return declaration(view) or Move("discard", throwable(view)[0])
    card = card_on_offer(view)
    return DRAW_OPEN if card and (completes(view, card) or helps(view, card)) else DRAW_STOCK


def throwable(view: View) -> list[Card]:
    """The least useful first. To throw back the open card would waste the turn."""
    picked_up = view.history[-1].card
    return [card for card in least_useful_first(view) if card != picked_up]


def helps(view: View, card: Card) -> bool:
    """Whether it brings a needed run nearer, or leaves fewer strays once one is discarded."""
    if view.rules.twenty_one and is_joker(card, view.wild):
        return True
    now, then = plan(view.hand, view.wild, view.rules), plan((*view.hand, card), view.wild, view.rules)
    return (then.lacking, max(0, len(then.strays) - 1)) < (now.lacking, len(now.strays))
