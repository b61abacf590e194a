"""Moves that no person chose: the computer's, and the one made when time is up."""

from random import Random

from engine.cards import Card
from engine.ramee.arrange import winning_discards
from engine.ramee.melds import is_joker
from engine.ramee.move import DRAW_OPEN, DRAW_STOCK, Move
from engine.ramee.plan import plan
from engine.ramee.ranking import least_useful_first
from engine.ramee.view import View

EASY_NOTICES = 0.6
"""The share of the open cards that would help it."""
EASY_PICKS_AMONG = 3


def safe_move(view: View) -> Move:
    if not view.has_drawn:
        return DRAW_STOCK
    return _declaration(view) or Move("discard", view.drawn)


def easy(view: View, random: Random) -> Move:
    """Keep every meld, but overlook some open cards and take little care over which stray goes."""
    if not view.has_drawn:
        card = _on_offer(view)
        is_wanted = card and (_wins(view, card) or (random.random() < EASY_NOTICES and _helps(view, card)))
        return DRAW_OPEN if is_wanted else DRAW_STOCK
    if declaration := _declaration(view):
        return declaration
    choices, strays = _throwable(view), plan(view.hand, view.wild, view.rules).strays
    loose = [card for card in choices[:EASY_PICKS_AMONG] if card in strays and not is_joker(card, view.wild)]
    return Move("discard", random.choice(loose or choices[:1]))


def normal(view: View, random: Random) -> Move:
    """Follow the hand's plan, with no thought for what the others hold or have thrown."""
    if view.has_drawn:
        return _declaration(view) or Move("discard", _throwable(view)[0])
    card = _on_offer(view)
    return DRAW_OPEN if card and (_wins(view, card) or _helps(view, card)) else DRAW_STOCK


def hard(view: View, random: Random) -> Move:
    """Weigh each choice over the cards that may still come, and mind what the next player collects."""
    # Imported here so that start-up does not pay for it.
    from engine.ramee.chances import TooTangled
    from engine.ramee.foresight import best_discard, is_worth_taking

    try:
        if view.has_drawn:
            return _declaration(view) or Move("discard", best_discard(view, _throwable(view), random))
        card = _on_offer(view)
        is_wanted = card and (_wins(view, card) or is_worth_taking(view, card, random))
        return DRAW_OPEN if is_wanted else DRAW_STOCK
    except TooTangled:
        return normal(view, random)


def _declaration(view: View) -> Move | None:
    winning = winning_discards(view.hand, view.wild, view.rules)
    return Move("declare", winning[0]) if winning else None


def _throwable(view: View) -> list[Card]:
    """The least useful first. To throw back the open card would waste the turn."""
    picked_up = view.history[-1].card
    return [card for card in least_useful_first(view) if card != picked_up]


def _on_offer(view: View) -> Card | None:
    return view.open_card if DRAW_OPEN in view.moves else None


def _wins(view: View, card: Card) -> bool:
    return bool(winning_discards((*view.hand, card), view.wild, view.rules))


def _helps(view: View, card: Card) -> bool:
    """Whether it brings a needed run nearer, or leaves fewer strays once one is discarded."""
    now, then = plan(view.hand, view.wild, view.rules), plan((*view.hand, card), view.wild, view.rules)
    return (then.lacking, max(0, len(then.strays) - 1)) < (now.lacking, len(now.strays))
