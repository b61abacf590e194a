"""Judges when a hand of Ramee is better dropped than played."""

from itertools import product
from math import comb, prod

from engine.ramee.arrange import arrange
from engine.ramee.melds import is_joker, value_cards, value_of
from engine.ramee.plan import card_on_offer, plan
from engine.ramee.players.rivals import unseen
from engine.ramee.rules import capped
from engine.ramee.state import Cards, View
from engine.ramee.twentyone import specials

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


# The rest is for 21-card rummy alone. It estimates what a hand will score if it is played on.

WEIGHTS = (133.64, -29.36, -2.99, 10.07, 2.68, -0.89, -9.8, -0.78, -2.7)
"""Of `features`, in points won or lost on the cards. Fitted by tests/bench/tune_twentyone.py."""
FITTED_CAP = 120
MARGIN = 10
"""For the fit's error, and because a player who stays in may still drop out later."""


def pays_to_drop(view: View) -> bool:
    return view.drop_cost is not None and is_in_doubt(view) and likely_score(view) < -view.drop_cost - MARGIN


def likely_score(view: View) -> float:
    """What a hand that is in doubt wins or loses if it is played on."""
    on_cards = sum(weight * feature for weight, feature in zip(WEIGHTS, features(view), strict=True))
    on_cards = max(on_cards, -FITTED_CAP) * (view.rules.cap or FITTED_CAP) / FITTED_CAP
    on_value = (len(view.still_in) - 1) * (value_of(view.hand, view.cut, view.rules) - _rivals_value(view))
    return on_cards + on_value


def is_hopeless(view: View) -> bool:
    """The rule of thumb: a hand dealt three cards short of its runs, with at most one joker."""
    if view.round > 1 or specials(view.hand, view.wild).jokers.held > 1:
        return False
    return plan(view.hand, view.wild, view.rules).lacking >= view.rules.runs_needed


def is_in_doubt(view: View) -> bool:
    """A hand that has its pure runs, or would pay the least, is always played on."""
    is_safe = any(special.pays_least for special in specials(view.hand, view.wild))
    return not is_safe and plan(view.hand, view.wild, view.rules).lacking > 0


def features(view: View) -> tuple[float, ...]:
    aim, held = plan(view.hand, view.wild, view.rules), specials(view.hand, view.wild)
    points, lateness = arrange(view.hand, view.wild, view.rules).points, min(view.round - 1, 6)
    return (
        1,
        aim.lacking,
        len(aim.strays),
        held.jokers.held,
        max(0, held.dublees.held - 3),
        points,
        lateness,
        lateness * aim.lacking,
        len(view.still_in),
    )


def _rivals_value(view: View) -> float:
    """What another player's value cards are worth on average, given those that this seat has seen."""
    hidden, kinds = unseen(view), value_cards(view.cut)
    # Nobody throws a value card, so each draw so far has been one more chance of one.
    chance = min(1, (len(view.hand) + view.round) / hidden.total())
    return sum(
        value_of([card for card, n in zip(kinds, held, strict=True) for _ in range(n)], view.cut, view.rules)
        * prod(
            comb(hidden[card], n) * chance**n * (1 - chance) ** (hidden[card] - n)
            for card, n in zip(kinds, held, strict=True)
        )
        for held in product(*(range(hidden[card] + 1) for card in kinds))
    )
