"""Arranges a hand of 21-card rummy exactly: what it would lose, and whether it can be declared.

Every hand here is a sorted tuple.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from engine.cards import Card, without
from engine.ramee.arrangement import Arrangement, in_reading_order
from engine.ramee.cut import value_of
from engine.ramee.melds import SHORTEST, Meld, Wild, is_joker, points_of
from engine.ramee.rules import Rules
from engine.ramee.shapes import Shape, shapes_in
from engine.ramee.twentyone.pure_runs import nearest_runs
from engine.ramee.twentyone.search import Search
from engine.ramee.twentyone.specials import special_declaration, specials

DEAREST_CARD = 10


class Splits:
    """The ways to split one hand, each worked out when it is first asked for."""

    def __init__(self, hand: tuple[Card, ...], wild: Wild, rules: Rules) -> None:
        self._hand, self._wild, self._rules = hand, wild, rules
        self._jokers = [card for card in hand if is_joker(card, wild)]
        tunnelas = [
            Shape("tunnela", (card,) * SHORTEST, 0) for card, n in Counter(hand).items() if n >= SHORTEST
        ]
        # Outside a pure run a wild card need never be itself, since as a joker it can stand for itself.
        jokers = set(self._jokers)
        shapes = [
            shape
            for shape in shapes_in(hand, wild, rules)
            if shape.is_pure or (shape.naturals and jokers.isdisjoint(shape.naturals))
        ]
        self._shapes = sorted(
            tunnelas + shapes, key=lambda shape: (shape.jokers, -len(shape.naturals), shape)
        )
        # A joker that fills no gap saves no points, so only a declaration has to find it a place.
        leanest: dict[tuple[Card, ...], Shape] = {}
        for shape in self._shapes:
            leanest.setdefault(shape.naturals, shape)
        self._search = Search(hand, leanest.values(), wild, rules)
        self.pure_runs = self._search.most_pure_runs()
        self._has_its_runs = self.pure_runs == rules.runs_needed

    @cached_property
    def keeping_pure_runs(self) -> tuple[Meld, ...]:
        """The cheapest melds among which are as many of the needed pure runs as the hand can make."""
        runs = self.pure_runs
        is_whole = self._has_its_runs and not self._search.points(runs) and not self._whole.points(runs)
        return self._melds((self._whole if is_whole else self._search).shapes(runs))

    @cached_property
    def pure_runs_alone(self) -> tuple[Meld, ...]:
        """The pure runs that hold the most points, however few they are."""
        pure = (shape for shape in self._shapes if shape.is_pure)
        shapes = Search(self._hand, pure, self._wild, self._rules).shapes(0)
        return tuple(Meld(shape.naturals, shape.kind) for shape in shapes)

    def melds_all_but(self, card: Card) -> bool:
        runs = self.pure_runs
        is_near = self._has_its_runs and self._search.points(runs) <= DEAREST_CARD
        return is_near and not self._whole.points(runs, leaving=card)

    @cached_property
    def _whole(self) -> Search:
        return Search(self._hand, self._shapes, self._wild, self._rules, whole=True)

    def _melds(self, shapes: Sequence[Shape]) -> tuple[Meld, ...]:
        themselves = [card for shape in shapes for card in shape.naturals if card in self._jokers]
        spare, melds = list(without(self._jokers, themselves)), []
        for shape in shapes:
            melds.append(shape.filled([spare.pop() for _ in range(shape.jokers)]))
        while len(spare) >= SHORTEST:
            size = SHORTEST + len(spare) % SHORTEST
            melds.append(Shape("run", (), size).filled([spare.pop() for _ in range(size)]))
        return in_reading_order(melds)


splits = lru_cache(maxsize=16)(Splits)


def arrange(hand: tuple[Card, ...], wild: Wild, rules: Rules) -> Arrangement:
    def outside(melds: Iterable[Meld]) -> tuple[Card, ...]:
        return without(hand, [card for meld in melds for card in meld.cards])

    def points_outside(melds: Iterable[Meld]) -> int:
        return sum(points_of(card, wild, rules) for card in outside(melds))

    ways = splits(hand, wild, rules)
    melds = counting = ways.keeping_pure_runs if ways.pure_runs == rules.runs_needed else ()
    is_whole = bool(melds) and not outside(melds)
    if not melds or points_outside(ways.pure_runs_alone) < points_outside(melds):
        counting = ways.pure_runs_alone
        melds = in_reading_order(counting + splits(outside(counting), wild, rules).keeping_pure_runs)
    special = () if is_whole else special_declaration(hand, wild)
    prices = [points_outside(counting), rules.cap]
    if any(each.pays_least for each in specials(hand, wild)):
        prices.append(rules.least_payment)
    return Arrangement(
        melds=special or melds,
        strays=outside(special or melds),
        counted=outside(counting),
        points=min(price for price in prices if price is not None),
        can_declare=is_whole or bool(special),
        value=_value(hand, wild, rules),
    )


def melds_to_declare(hand: tuple[Card, ...], wild: Wild, rules: Rules) -> tuple[Meld, ...]:
    if special_declaration(hand, wild):
        return arrange(hand, wild, rules).melds
    return splits(hand, wild, rules).keeping_pure_runs


def winning_discards(hand: tuple[Card, ...], wild: Wild, rules: Rules) -> tuple[Card, ...]:
    """Those that leave the most value come first."""
    has_special = special_declaration(hand, wild)
    # Most hands are asked about at every turn, and most have too few runs to be worth a search.
    if (
        not has_special
        and sum(map(len, nearest_runs(hand, wild, rules.runs_needed))) < SHORTEST * rules.runs_needed
    ):
        return ()
    ways = splits(hand, wild, rules)
    winning = [
        card
        for card in dict.fromkeys(hand)
        if ways.melds_all_but(card) or (has_special and special_declaration(without(hand, [card]), wild))
    ]
    return tuple(sorted(winning, key=lambda card: -_value(without(hand, [card]), wild, rules)))


def _value(hand: Sequence[Card], wild: Wild, rules: Rules) -> int:
    return value_of(hand, wild, rules) if isinstance(wild, Card) else 0
