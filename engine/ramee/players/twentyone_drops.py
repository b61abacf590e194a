"""Estimates what a hand of 21-card rummy will score if it is played on, to tell whether dropping out pays."""

from itertools import product
from math import comb, prod

from engine.ramee.arrange import arrange
from engine.ramee.cut import value_cards, value_of
from engine.ramee.plan import plan
from engine.ramee.players.rivals import unseen
from engine.ramee.twentyone.specials import specials
from engine.ramee.view import View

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
