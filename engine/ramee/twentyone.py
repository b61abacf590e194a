"""Arranges a hand of 21-card rummy exactly: what it would lose, and whether it can be declared.

In this game, the preset `twentyone`, `wild` is the cut card and not only a rank.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from typing import Literal, NamedTuple, TypeAlias

from engine.cards import JOKER, Card, Rank, without
from engine.ramee.melding import Shape, shapes_in
from engine.ramee.melds import (
    RUN_ORDER,
    SHORTEST,
    Arrangement,
    Meld,
    Wild,
    in_reading_order,
    is_joker,
    points_of,
    value_of,
)
from engine.ramee.rules import Rules
from engine.ramee.state import Cards


class Special(NamedTuple):
    """How far a hand has got toward one of the special declarations."""

    kind: Literal["tunnela", "dublee", "jokers"]
    held: int
    to_pay_least: int
    to_declare: int

    @property
    def pays_least(self) -> bool:
        return self.held >= self.to_pay_least

    @property
    def declares(self) -> bool:
        return self.held >= self.to_declare


class Specials(NamedTuple):
    """A hand's count of each."""

    tunnelas: Special
    dublees: Special
    jokers: Special


def specials(hand: Sequence[Card], wild: Wild) -> Specials:
    """A tunnela counts as one dublee too."""
    copies = Counter(hand).values()
    return Specials(
        Special("tunnela", sum(count >= SHORTEST for count in copies), 2, 3),
        Special("dublee", sum(count >= 2 for count in copies), 6, 8),
        Special("jokers", sum(is_joker(card, wild) for card in hand), 7, 8),
    )


def special_declaration(hand: Sequence[Card], wild: Wild) -> tuple[Meld, ...]:
    """The cards that would declare whatever the others are, if the hand has them."""
    kind = next((special.kind for special in specials(hand, wild) if special.declares), None)
    if kind is None:
        return ()
    if kind == "jokers":
        jokers = tuple(card for card in hand if is_joker(card, wild))
        return (Meld(jokers, kind, tuple(range(len(jokers)))),)
    size = SHORTEST if kind == "tunnela" else 2
    return tuple(Meld((card,) * size, kind) for card, count in Counter(hand).items() if count >= size)


# A whole run outweighs any number of pairs, and a pair any number of ways to finish one.
WHOLE_RUN, PAIR = 100, 10


@cache
def runs_with(card: Card) -> list[Cards]:
    """The three-card runs that hold this card, its tunnela among them."""
    if card == JOKER:
        return [(card,) * SHORTEST]
    line = [Card(rank, card.suit) for rank in RUN_ORDER]
    runs = (tuple(line[low : low + SHORTEST]) for low in range(len(line) - SHORTEST + 1))
    return [*(run for run in runs if card in run), (card,) * SHORTEST]


def nearest_runs(hand: Sequence[Card], wild: Wild, count: int) -> list[Cards]:
    """Up to so many pure runs of three, or pairs of cards toward one, with no card in two of them."""
    held, merits = Counter(hand), Counter[Cards]()
    for run in dict.fromkeys(run for card in held for run in runs_with(card)):
        is_tunnela = run[0] == run[1]
        cards = run[: held[run[0]]] if is_tunnela else tuple(card for card in run if card in held)
        if len(cards) >= 2:
            # A wild card that is just itself is a joker lost.
            merits.setdefault(
                cards, (WHOLE_RUN if cards == run else PAIR) - sum(is_joker(card, wild) for card in cards)
            )
            merits[cards] += 1 if is_tunnela else 3
    options = merits.most_common()

    def best(start: int, rest: Cards, count: int) -> tuple[int, list[Cards]]:
        most: tuple[int, list[Cards]] = 0, []
        for at in range(start, len(options)):
            cards, merit = options[at]
            if merit * count <= most[0]:
                break
            if all(rest.count(card) >= cards.count(card) for card in cards):
                others, runs = best(at, without(rest, cards), count - 1)
                if merit + others > most[0]:
                    most = merit + others, [cards, *runs]
        return most

    return best(0, tuple(hand), count)[1]


# The search takes the hand from its lowest card, which joins one of its shapes or is left a stray, and
# remembers the answer for what then remains. Jokers cost nothing here and any will do in a gap, so they are
# only counted. That is what makes this quicker than `melding`, which tells every joker from the others.


Tally: TypeAlias = int
"""Some of the hand, as a digit for each distinct card that counts its copies, and a last for all jokers."""

IMPOSSIBLE = 1000
"""More points than any hand holds."""
_DIGIT = 6


class Search:
    """Splits one hand, or that hand less a card."""

    def __init__(
        self, hand: Sequence[Card], shapes: Iterable[Shape], wild: Wild, rules: Rules, *, whole: bool = False
    ) -> None:
        """With `whole`, a split must meld every card, even the jokers. Earlier shapes win a tie."""
        self._whole = whole
        jokers = {card for card in hand if is_joker(card, wild)}
        # An ace melds at either end, so aces go first. A wild card has a digit for when it is just itself.
        cards = sorted(set(hand), key=lambda card: (card in jokers, card.rank != Rank.ACE, card))
        self._unit = {card: 1 << _DIGIT * at for at, card in enumerate(cards)}
        self._joker = 1 << _DIGIT * len(cards)
        self._overdrawn = (sum(self._unit.values()) + self._joker) << (_DIGIT - 1)
        """Taking a card that a tally lacks borrows from the next digit, and so sets one of these bits."""
        self._takes = {card: unit + self._joker * (card in jokers) for card, unit in self._unit.items()}
        self._hand = sum(self._takes[card] for card in hand)
        self._stray_points = [
            IMPOSSIBLE if whole and card not in jokers else points_of(card, wild, rules) for card in cards
        ]

        self._options: dict[int, list[tuple[Tally, bool, Shape]]] = defaultdict(list)
        self._short_runs: list[Tally] = []
        self._in_runs = 0
        """Masks the digits of the cards that a pure run could hold."""
        for shape in shapes:
            tally = sum(map(self._takes.__getitem__, shape.naturals)) + self._joker * shape.jokers
            self._options[_lowest(tally)].append((tally, shape.is_pure, shape))
            if shape.is_pure and len(shape.naturals) == SHORTEST:
                self._short_runs.append(tally % self._joker)
                self._in_runs |= sum(self._unit[card] for card in set(shape.naturals)) * ((1 << _DIGIT) - 1)
        self._known_runs: dict[tuple[Tally, int], bool] = {}
        self._known_points: list[dict[Tally, int]] = [{} for _ in range(rules.runs_needed + 1)]

    def most_pure_runs(self) -> int:
        """As far as the number that a declaration needs."""
        counts = reversed(range(len(self._known_points)))
        return next(runs for runs in counts if self._has_runs(self._hand & self._in_runs, runs))

    def points(self, runs: int, leaving: Card | None = None) -> int:
        """The fewest points in strays, or at least `IMPOSSIBLE`."""
        return self._points(self._hand - (self._takes[leaving] if leaving else 0), runs)

    def shapes(self, runs: int) -> list[Shape]:
        """The split that gives `points`, which must be possible. Melds of jokers alone are left out."""
        rest, shapes = self._hand, []
        while rest % self._joker:
            least, lowest = self._points(rest, runs), _lowest(rest)
            for tally, is_pure, shape in self._options[lowest]:
                still = max(0, runs - is_pure)
                if not (rest - tally) & self._overdrawn and self._points(rest - tally, still) == least:
                    rest, runs = rest - tally, still
                    shapes.append(shape)
                    break
            else:
                rest -= 1 << _DIGIT * lowest
        return shapes

    def _points(self, rest: Tally, runs: int) -> int:
        known = self._known_points[runs]
        if rest in known:
            return known[rest]
        least = IMPOSSIBLE
        if not rest % self._joker:
            if not runs and not (self._whole and 0 < rest // self._joker < SHORTEST):
                least = 0
        elif not runs or self._has_runs(rest & self._in_runs, runs):
            lowest, overdrawn = _lowest(rest), self._overdrawn
            for tally, is_pure, _ in self._options[lowest]:
                if not (after := rest - tally) & overdrawn:
                    points = self._points(after, runs - 1 if is_pure and runs else runs)
                    if points < least:
                        least = points
                        if not least:
                            break
            if (stray := self._stray_points[lowest]) < least:
                least = min(least, stray + self._points(rest - (1 << _DIGIT * lowest), runs))
        known[rest] = least
        return least

    def _has_runs(self, cards: Tally, runs: int) -> bool:
        if not runs:
            return True
        if (cards, runs) not in self._known_runs:
            self._known_runs[cards, runs] = any(
                not (cards - run) & self._overdrawn and self._has_runs(cards - run, runs - 1)
                for run in self._short_runs
            )
        return self._known_runs[cards, runs]


def _lowest(tally: Tally) -> int:
    """The place of the first digit that is not zero."""
    return ((tally & -tally).bit_length() - 1) // _DIGIT


# From here on, every hand is a sorted tuple.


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
