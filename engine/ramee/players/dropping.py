"""Judges when a hand is better dropped than played."""

from engine.ramee.choices import card_on_offer
from engine.ramee.melds import is_joker
from engine.ramee.plan import plan
from engine.ramee.players.twentyone_drops import pays_to_drop
from engine.ramee.position import Cards
from engine.ramee.rules import capped
from engine.ramee.view import View

LIKELY_LOSS = {1: (15, 30), 2: (30, 50)}
"""By the cards that the needed runs lack: about what `normal` goes on to lose to one rival, and to more."""


def should_drop(view: View) -> bool:
    """Whether playing on looks dearer than a drop. In `points`, computers play every hand."""
    return pays_to_drop(view) if view.rules.twenty_one else _loses_more_than_a_drop(view)


def _loses_more_than_a_drop(view: View) -> bool:
    """The judgement for a pool or a match for chips.

    A hand with a joker is dropped only to stay in a pool, and none is dropped out of the match.
    """
    rules, cost = view.rules, view.drop_cost
    if cost is None or not (rules.limit or rules.chips) or rules.tie_break:
        return False
    assert view.seat is not None
    if view.knocks_out(view.seat, cost):
        return False
    if not (loss := likely_loss(view)):
        return False
    return view.knocks_out(view.seat, loss) if has_a_joker(view) else loss > cost


def likely_loss(view: View) -> int:
    """What a hand of 13 stands to lose if it is played on, jokers aside. It is 0 once it has its runs."""
    if not (lacking := plan(_within_reach(view), view.wild, view.rules).lacking):
        return 0
    loss = LIKELY_LOSS[min(lacking, max(LIKELY_LOSS))][len(view.still_in) > 2]
    return capped(loss, view.rules)


def has_a_joker(view: View) -> bool:
    return any(is_joker(card, view.wild) for card in _within_reach(view))


def _within_reach(view: View) -> Cards:
    return (*view.hand, card) if (card := card_on_offer(view)) else view.hand
