"""Judges how much better one move of House Thirteen is than another, by what the mover could know."""

from dataclasses import replace
from random import Random
from statistics import fmean
from typing import NamedTuple

from engine.house.cards import DEVIL, Cards, gained_after, set_points, without
from engine.house.memory import known_cards
from engine.house.plans import LAST_CARD, SHORT_HAND, best_plan, cards_shed, points_to_go
from engine.house.state import PLAYERS_AT_THE_END, Move, View

_CLEARLY = 0.2
"""The least gain, in places at the end of the game, that is worth telling a player of."""


def margin(view: View, made: Move, better: Move, random: Random) -> float:
    """1 or more if `better` is clearly the better move, and 0 or less if it is no better than `made`."""
    return (outlook(view, better) - outlook(view, made)) / _CLEARLY


# A move's worth is estimated from where it leaves the mover when the turn ends.
# Worth is counted in places at the end of the game: 0 is the next to leave, and -1 the place after that. The
# weights are rounded from a fit to computers' games at four to six seats.


# Each of these takes a player so much of the way from a middling place to the next one out.
_SHORT_HAND = 0.22
_ONE_SET_FROM_THE_TARGET = 0.12
_AT_THE_TARGET = 0.75

_ONE_SET = 4
"""The points of an object, the commonest set that is worth waiting for."""
_DEVIL_AT_THE_END = 0.09
"""The places that it costs with three players left. With more, it moves on too often to cost anything."""


class _Standing(NamedTuple):
    """The mover's lot as the turn ends."""

    players: int
    cards: int
    to_go: int
    has_devil: bool

    def holding(self, cards: int, has_devil: bool) -> "_Standing":
        return self._replace(cards=cards, has_devil=has_devil)

    @property
    def worth(self) -> float:
        if self.cards <= LAST_CARD or (self.to_go <= 0 and not self.has_devil):
            return 0.0
        places = (self.players - 1) / 2
        if self.cards <= SHORT_HAND:
            places *= 1 - _SHORT_HAND
        if self.to_go <= _ONE_SET:
            places *= 1 - (_AT_THE_TARGET if self.to_go <= 0 else _ONE_SET_FROM_THE_TARGET)
        return -places - _DEVIL_AT_THE_END * (self.has_devil and self.players == PLAYERS_AT_THE_END + 1)

    @property
    def worth_if_a_rival_leaves(self) -> float:
        rest = self._replace(players=self.players - 1)
        return -1 + (-self.has_devil if rest.players == PLAYERS_AT_THE_END else rest.worth)


def outlook(view: View, move: Move) -> float:
    """The worth of this move, if the rest of the turn is played well."""
    now = _Standing(len(view.still_in), len(view.hand), points_to_go(view), DEVIL in view.hand)
    match move:
        case Move("lay" | "lay more"):
            return _after_laying(view, now, move.cards, goes_on=move.verb == "lay more")
        case Move("take"):
            return now.holding(now.cards + 1, now.has_devil).worth
        case Move("give"):
            return now.holding(now.cards - 1, now.has_devil and DEVIL not in move.cards).worth
        case Move("trade", int(seat)):
            return _after_trading(view, now, seat)
        case Move("roll"):
            return _after_rolling(view, now)
    return now.worth


def _after_laying(view: View, now: _Standing, cards: Cards, goes_on: bool) -> float:
    hand, scored = without(view.hand, cards), set_points(cards, view.rules)
    laid = now._replace(cards=len(hand), to_go=now.to_go - scored)
    if not goes_on:
        return laid.worth
    points = tuple(total + scored * (seat == view.seat) for seat, total in enumerate(view.points))
    gained = gained_after(cards, view.hand, view.gained)
    plan = best_plan(replace(view, hand=hand, gained=gained, points=points))
    return max(laid.worth, laid._replace(cards=plan.cards_kept, to_go=laid.to_go - plan.points).worth)


def _after_trading(view: View, now: _Standing, seat: int) -> float:
    kept = view.counts[seat] - cards_shed(known_cards(view)[seat])
    if view.points[seat] >= view.rules.target:  # only the Devil keeps that rival in
        return now.holding(kept, has_devil=True).worth_if_a_rival_leaves
    return now.holding(kept, has_devil=False).worth


def _after_rolling(view: View, now: _Standing) -> float:
    passed = now.holding(now.cards - 1, has_devil=False).worth
    devil = passed if now.has_devil else now.holding(now.cards + 1, has_devil=True).worth
    traded = max(_after_trading(view, now, seat) for seat in view.rivals)
    drawn = now.holding(now.cards + 2, now.has_devil)
    empties_a_hand = view.counts[view.rivals[-1]] <= 2
    return fmean((passed, devil, traded, drawn.worth_if_a_rival_leaves if empties_a_hand else drawn.worth))
