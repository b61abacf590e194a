"""Finds the cheapest split of a 21-card hand into given shapes, with so many pure runs among them.

The search takes the hand from its lowest card, which joins one of its shapes or is left a stray, and
remembers the answer for what then remains. Jokers cost nothing here and any will do in a gap, so they are
only counted. That is what makes this quicker than `melding`, which tells every joker from the others.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from engine.cards import Card, Rank
from engine.ramee.melds import SHORTEST, Wild, is_joker, points_of
from engine.ramee.rules import Rules
from engine.ramee.shapes import Shape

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
