"""Reads the other players of Ramee: what they hold, will throw and could use, and how near they are.

Each is a logistic model of the numbers in `Signs` and `Pace`, with the weights in `fitted`.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from math import exp, log, prod
from operator import mul
from typing import NamedTuple

from engine.cards import JOKER, PACK, Card
from engine.ramee.melds import is_joker
from engine.ramee.plan import gap
from engine.ramee.players.fitted import MORE_PACKS, ONE_PACK
from engine.ramee.players.race import Arrival
from engine.ramee.players.rivals import partners, unseen
from engine.ramee.rules import packs
from engine.ramee.state import Cards, View

FADING = 0.8
"""What is left of a sign after each later turn, as the rival's hand changes."""
FIRST_THROWS = 2
"""So many of a player's discards are usually cards that go with nothing."""
LATE = 6
"""Turns after which a deal counts as no later."""
MIDDLE_POINTS = 7

NEIGHBOURS = {
    card: (
        [other for other in PACK if other.rank == card.rank and other != card],
        *(
            [other for other in PACK if other.suit == card.suit and gap(card.rank, other.rank) == apart]
            for apart in (1, 2)
        ),
    )
    for card in (*PACK, JOKER)
}
"""The cards of the same rank, those next in the suit, and those next but one."""


class Signs(NamedTuple):
    """What the table has seen that bears on one rival and one card."""

    always: float
    crowding: float
    """The log odds that the rival holds an unseen card, if nothing else were known."""
    lateness: float
    takes: float
    joker: float
    runs: float = 0
    """The log of how many pairs the rival might hold that make a run with the card."""
    sets: float = 0
    late_runs: float = 0
    late_sets: float = 0
    run_of_taken: float = 0
    """The share of the melds that a taken card might be in which are runs with this card."""
    set_of_taken: float = 0
    twin_taken: float = 0
    twin_passed: float = 0
    points: float = 0
    late_points: float = 0
    points_as_thrown: float = 0
    """High when the card is dear and the rival throws dear cards, or both are cheap."""
    thrown_rank: float = 0
    thrown_beside: float = 0
    thrown_near: float = 0
    refused_rank: float = 0
    refused_beside: float = 0
    refused_near: float = 0
    first_rank: float = 0
    first_beside: float = 0
    first_near: float = 0


class Company(NamedTuple):
    """What the rival is likely to hold around one card, going by the signs."""

    pairs: float
    """The log of how many pairs it holds that meld with the card."""
    run_pairs: float
    of_rank: float
    beside: float
    near: float


class Pace(NamedTuple):
    """How far a rival is likely to have got."""

    always: float
    turns: float
    takes: float


class Play(NamedTuple):
    """One seat's turns, the latest first."""

    thrown: list[Card]
    refused: list[Card | None]
    """The card that it left on the pile in each turn, if it was seen to."""


def signs(view: View, seat: int, hidden: Counter[Card]) -> dict[Card, Signs]:
    """For every card of the pack. `hidden` is the cards that the viewer has not seen."""
    thrown, refused = _play(view, seat)
    picked_up = view.picked_up(seat)
    taken = [card for card in dict.fromkeys(picked_up) if not is_joker(card, view.wild)]
    share = min(0.95, (view.counts[seat] - len(picked_up) + 0.5) / (hidden.total() + 1))
    lateness = min(len(thrown), LATE) / LATE
    alike = (1, log(share / (1 - share)), lateness, min(len(taken), LATE))

    holds = {card: 1 - (1 - share) ** hidden[card] for card in PACK} | dict.fromkeys(taken, 1.0)
    in_runs, in_sets = _melds_of_taken(taken, holds)
    dearness = sum(map(_dearness, thrown[:3])) / max(1, len(thrown[:3]))
    marks = [
        each
        for cards in (_fading(thrown), _fading(refused), ((card, 1.0) for card in thrown[-FIRST_THROWS:]))
        for each in _around((card, weight) for card, weight in cards if not is_joker(card, view.wild))
    ]

    def of(card: Card) -> Signs:
        if is_joker(card, view.wild):
            return Signs(*alike, 1)
        runs, sets = (log(0.05 + pairs) for pairs in _pairs(card, holds))
        points = _dearness(card)
        return Signs(
            *(*alike, 0),
            *(runs, sets, lateness * runs, lateness * sets),
            *(in_runs[card], in_sets[card], card in taken, card in thrown or card in refused),
            *(points, lateness * points, dearness * points),
            *[each.get(card, 0) for each in marks],
        )

    return {card: of(card) for card in (*PACK, JOKER)}


def company(holds: Mapping[Card, float], card: Card) -> Company:
    """`holds` is the rival's chance of holding each card."""
    runs, sets = _pairs(card, holds)
    of_rank, beside, near = (sum(map(holds.__getitem__, cards)) for cards in NEIGHBOURS[card])
    return Company(log(0.05 + runs + sets), log(0.03 + runs), of_rank, beside, near)


def pace(view: View, seat: int, turns_ahead: int = 0) -> Pace:
    turns = min(len(_play(view, seat).thrown) + turns_ahead, LATE + 2)
    return Pace(1, log(1 + turns), min(len(view.picked_up(seat)), 3))


def _play(view: View, seat: int) -> Play:
    play = Play([], [])
    offered = view.open_pile[0] if view.first_card_remains else None
    for mover, verb, card in view.history:
        if mover == seat and verb == "discard" and card:
            play.thrown.insert(0, card)
        elif mover == seat:
            play.refused.insert(0, offered if verb == "draw stock" else None)
        offered = card if verb == "discard" else None
    return play


def _fading(cards: Iterable[Card | None]) -> Iterable[tuple[Card, float]]:
    return ((card, FADING**age) for age, card in enumerate(cards) if card)


def _around(cards: Iterable[tuple[Card, float]]) -> list[dict[Card, float]]:
    """For each kind of neighbour, the weight of those among these cards. More of the same says little."""
    marks: list[dict[Card, float]] = [{}, {}, {}]
    for card, weight in cards:
        for each, neighbours in zip(marks, NEIGHBOURS[card], strict=True):
            for other in neighbours:
                each[other] = min(1.5, each.get(other, 0) + weight)
    return marks


def _melds_of_taken(taken: list[Card], holds: Mapping[Card, float]) -> list[dict[Card, float]]:
    shares: list[dict[Card, float]] = [defaultdict(float), defaultdict(float)]
    for card in taken:
        every = 0.05 + sum(_pairs(card, holds))
        for each, pairs in zip(shares, _partners_by_kind(card), strict=True):
            for one, other in pairs:
                each[one] += holds[other] / every
                each[other] += holds[one] / every
    return shares


def _pairs(card: Card, holds: Mapping[Card, float]) -> list[float]:
    """How many pairs are held on average that make a run with the card, and a set."""
    return [sum([holds[one] * holds[other] for one, other in pairs]) for pairs in _partners_by_kind(card)]


@cache
def _partners_by_kind(card: Card) -> tuple[list[Cards], list[Cards]]:
    runs = [pair for pair in partners(card) if pair[0].suit == card.suit]
    return runs, [pair for pair in partners(card) if pair not in runs]


def _dearness(card: Card) -> float:
    return (min(card.rank, 10) - MIDDLE_POINTS) / 3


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
