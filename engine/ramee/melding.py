"""Which parts of a hand fall wholly into melds, and into which.

The hand is taken in steps, a card at a time. Each step offers the shapes whose last card that is, and
a part melds after a step if it did before, or is such a part with one of those shapes added. A step
only touches the cards so far, so the last few steps are nearly all the work, whatever the cards are.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from engine.cards import Card, Rank
from engine.ramee.melds import SHORTEST, Meld, is_joker, points_of
from engine.ramee.parts import ONLY_THE_EMPTY_PART, Family, Part, Parts, has
from engine.ramee.rules import Rules
from engine.ramee.shapes import LONGEST, Shape, shapes_in


class Need(NamedTuple):
    """The runs that a split must hold."""

    runs: int
    pure: bool
    """Whether one of them must be pure."""

    def after(self, shape: Shape) -> "Need":
        if shape.kind == "set":
            return self
        pure = self.pure and not shape.is_pure
        return Need(max(self.runs - 1, int(pure)), pure)


NO_RUNS = Need(0, pure=False)


class Melding:
    def __init__(self, hand: Sequence[Card], wild: Rank | None, rules: Rules) -> None:
        """The hand must be sorted."""
        self.shapes = shapes_in(hand, wild, rules)
        self._jokers = [card for card in hand if is_joker(card, wild)]
        wanted = {card for shape in self.shapes for card in shape.naturals}
        # Jokers come first because any step may want them.
        self.cards = self._jokers + [card for card in hand if card in wanted and not is_joker(card, wild)]
        """The hand, less the cards that no meld could hold."""
        self.parts = Parts(self.cards, lambda card: points_of(card, wild, rules))

        by_last: dict[Card | None, list[Shape]] = defaultdict(list)
        for shape in self.shapes:
            by_last[max(shape.naturals, key=self.parts.unit.__getitem__, default=None)].append(shape)
        jokers_alone = [None] * (len(self._jokers) // SHORTEST)
        self._steps = [(last, by_last[last]) for last in (*jokers_alone, *self.cards) if last in by_last]
        self._families: dict[tuple[int, Need], Family] = {}

    def melded(self, need: Need) -> Family:
        """The parts that fall wholly into melds, with those runs among them."""
        return self._melded(len(self._steps), need)

    def melds(self, part: Part, need: Need) -> list[Meld]:
        """A split of a member of `melded(need)`. It does not depend on the rest of the hand."""
        melds = []
        for step in reversed(range(len(self._steps))):
            if not has(self._melded(step, need), part):
                meld, part, need = next(self._ways_back(step, part, need))
                melds.append(meld)
        return melds

    def _melded(self, steps: int, need: Need) -> Family:
        if steps == 0:
            return ONLY_THE_EMPTY_PART if need == NO_RUNS else 0
        if (steps, need) not in self._families:
            self._families[steps, need] = self._melded(steps - 1, need) | self._gained(steps - 1, need)
        return self._families[steps, need]

    def _gained(self, step: int, need: Need) -> Family:
        # What the shapes share, their jokers and their last card, is added once for them all.
        last, shapes = self._steps[step]
        by_jokers = [0] * (LONGEST + 1)
        for shape in shapes:
            if before := self._melded(step, need.after(shape)):
                others = list(shape.naturals)
                if last:
                    others.remove(last)
                by_jokers[shape.jokers] |= self.parts.adding(before, others)
        gained = 0
        for family in reversed(by_jokers):
            gained = self._adding_a_joker(gained) | family if gained else family
        return self.parts.adding(gained, [last]) if last else gained

    def _adding_a_joker(self, family: Family) -> Family:
        added = 0
        for joker in set(self._jokers):
            added |= self.parts.adding(family, [joker])
        return added

    def _ways_back(self, step: int, part: Part, need: Need) -> Iterator[tuple[Meld, Part, Need]]:
        """Each meld that this step could have added, with the part and the need that came before it."""
        _, shapes = self._steps[step]
        for shape in sorted(shapes, key=_plainest_first):
            if not self.parts.holds(part, shape.naturals):
                continue
            for jokers in dict.fromkeys(combinations(self._jokers, shape.jokers)):
                cards = shape.naturals + jokers
                rest, still = part - self.parts.number(cards), need.after(shape)
                if self.parts.holds(part, cards) and has(self._melded(step, still), rest):
                    yield _filled(shape, jokers), rest, still


def _plainest_first(shape: Shape) -> tuple[int, int, Shape]:
    return shape.jokers, -len(shape.naturals), shape


def _filled(shape: Shape, jokers: Sequence[Card]) -> Meld:
    slots, spare = shape.slots, iter(jokers)
    cards = tuple(slot or next(spare) for slot in slots)
    return Meld(cards, shape.kind, tuple(at for at, slot in enumerate(slots) if slot is None))
