"""Estimates what a move of House Thirteen is worth, in places, from where it leaves the mover's turn."""

from dataclasses import replace
from statistics import fmean

from engine.house.cards import DEVIL, Cards, without
from engine.house.memory import known_cards
from engine.house.move import Move
from engine.house.plans import best_plan, cards_shed
from engine.house.position import PLAYERS_AT_THE_END
from engine.house.ranking import points_to_go
from engine.house.sets import gained_after, set_points
from engine.house.view import View

_BY_CARDS_KEPT = (1.5, 1.5, 0.5, 0.3, 0.1, 0.0)


def outlook(view: View, move: Move) -> float:
    """More is better. Only the difference between two moves in one position means anything."""
    kept, to_go, has_devil = len(view.hand), points_to_go(view), DEVIL in view.hand
    match move:
        case Move("lay" | "lay more"):
            return _after_laying(view, move.cards, goes_on=move.verb == "lay more")
        case Move("done"):
            return _worth(view, kept, to_go, has_devil)
        case Move("take"):
            return _worth(view, kept + 1, to_go, has_devil)
        case Move("give"):
            return _worth(view, kept - 1, to_go, has_devil and DEVIL not in move.cards)
        case Move("trade", int(seat)):
            return _after_trading(view, seat)
        case Move("roll"):
            passed = _worth(view, kept - 1, to_go, False)
            devil = passed if has_devil else _worth(view, kept + 1, to_go, True)
            traded = max(_after_trading(view, seat) for seat in view.rivals)
            return fmean((passed, devil, traded, _worth(view, kept + 2, to_go, has_devil)))
    return 0.0


def _after_laying(view: View, cards: Cards, goes_on: bool) -> float:
    hand, scored = without(view.hand, cards), set_points(cards, view.rules)
    kept, to_go = len(hand), points_to_go(view) - scored
    if goes_on:
        points = tuple(total + scored * (seat == view.seat) for seat, total in enumerate(view.points))
        gained = gained_after(cards, view.hand, view.gained)
        plan = best_plan(replace(view, hand=hand, gained=gained, points=points))
        kept, to_go = plan.cards_kept, min(to_go, to_go - plan.points)
    return _worth(view, kept, to_go, DEVIL in hand)


def _after_trading(view: View, seat: int) -> float:
    return _worth(view, view.counts[seat] - cards_shed(known_cards(view)[seat]), points_to_go(view), False)


def _worth(view: View, kept: int, to_go: int, has_devil: bool) -> float:
    if kept <= 1 or (to_go <= 0 and not has_devil):
        return _BY_CARDS_KEPT[0]
    devil_cost = 0.4 if len(view.still_in) == PLAYERS_AT_THE_END + 1 else 0.1
    return _BY_CARDS_KEPT[min(kept, len(_BY_CARDS_KEPT) - 1)] - 0.03 * max(to_go, 0) - devil_cost * has_devil
