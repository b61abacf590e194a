"""Reads the other players of Ramee: what they hold, will throw and could use, and how near they are.

Each is a logistic model of the numbers in `signs`, with the weights in `fitted`.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from math import exp, prod
from operator import mul

from engine.cards import Card
from engine.ramee.melds import is_joker
from engine.ramee.players.fitted import MORE_PACKS, ONE_PACK
from engine.ramee.players.race import Arrival
from engine.ramee.players.rivals import unseen
from engine.ramee.players.signs import NEIGHBOURS, company, pace, signs
from engine.ramee.rules import packs
from engine.ramee.view import View

TURNS_AHEAD = 2
"""A race is run at one risk a round, though the risk grows. It is the risk this far ahead."""
HASTE = 0.93
"""Scales down each rival's chance of not declaring. To play as if time were shorter wins more deals."""
FEEDING_A_JOKER = 0.5
"""The danger of throwing one, where it may be taken. It is seen too seldom to fit."""


def logistic(weights: Sequence[float], features: Sequence[float]) -> float:
    return 1 / (1 + exp(-sum(map(mul, weights, features))))


class Rival:
    """One other player, as the mover sees them."""

    def __init__(self, view: View, seat: int, hidden: Counter[Card], holding: Sequence[float]) -> None:
        assert view.seat is not None
        self._signs = signs(view, seat, hidden)
        self.holds_a_copy = {card: logistic(holding, each) for card, each in self._signs.items()}
        self._holds = {card: 1 - (1 - each) ** hidden[card] for card, each in self.holds_a_copy.items()}
        self._holds |= dict.fromkeys(view.picked_up(seat), 1.0)
        self._own_takes = view.picked_up(view.seat)

    def using(self, card: Card) -> tuple[float, ...]:
        """The features that tell whether they could use this card."""
        return (*self._signs[card], *company(self._holds, card))

    def throwing(self, card: Card) -> tuple[float, ...]:
        """Those that tell whether they will throw it, which they may not if the mover seems to want it."""
        collected = sum(taken in cards for taken in self._own_takes for cards in NEIGHBOURS[card])
        return (*self.using(card), self.holds_a_copy[card], collected)


class Reading:
    """What the mover can make of the rest of the table."""

    def __init__(self, view: View) -> None:
        self._view, self.hidden = view, unseen(view)
        self._weights = ONE_PACK if packs(view.rules, len(view.counts)) == 1 else MORE_PACKS

    @cached_property
    def _rivals(self) -> list[Rival]:
        """From the next player on."""
        view = self._view
        return [Rival(view, seat, self.hidden, self._weights["holds"]) for seat in view.still_in[1:]]

    @cached_property
    def arrivals(self) -> dict[Card, Arrival]:
        """For each unseen card. Only the player before can offer one, and nobody offers a joker."""
        in_stock = self._shares(
            {card: prod(1 - rival.holds_a_copy[card] for rival in self._rivals) for card in self.hidden}
        )
        plain = (card for card in self.hidden if not is_joker(card, self._view.wild))
        offered = self._shares(
            {card: logistic(self._weights["throws"], self._rivals[-1].throwing(card)) for card in plain}
        )
        return {card: Arrival(chance, offered.get(card, 0)) for card, chance in in_stock.items()}

    def free_cards(self) -> list[tuple[Card, float]]:
        """Each unseen copy of a card, with its chance of topping the stock."""
        return [(card, self.arrivals[card].stock / self.hidden[card]) for card in self.hidden.elements()]

    def danger(self, card: Card) -> float:
        """The share of its chances that the mover loses, on average, by leaving this card to the next."""
        if is_joker(card, self._view.wild):
            return FEEDING_A_JOKER if self._view.rules.may_take_jokers else 0.0
        return logistic(self._weights["uses"], self._rivals[0].using(card))

    def survival(self) -> float:
        """The chance that a round goes by in which no rival declares."""
        paces = (pace(self._view, seat, TURNS_AHEAD) for seat in self._view.still_in[1:])
        return prod(HASTE * (1 - logistic(self._weights["declares"], each)) for each in paces)

    def _shares(self, by_copy: Mapping[Card, float]) -> dict[Card, float]:
        total = sum(chance * self.hidden[card] for card, chance in by_copy.items())
        return {card: chance * self.hidden[card] / total for card, chance in by_copy.items()}
