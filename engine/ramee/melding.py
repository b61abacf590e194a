"""Lists the melds that a hand of Ramee could make, and the subsets of it that fall wholly into them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple, TypeAlias

from engine.cards import JOKER, SUITS, Card, Rank, Suit
from engine.ramee.melds import RUN_ORDER, SHORTEST, Kind, Meld, Wild, is_joker, points_of
from engine.ramee.rules import Rules
from engine.ramee.subsets import ONLY_THE_EMPTY_SUBSET, Family, Subset, Subsets, has

# Only melds of three to five cards are listed. A longer one can always be cut into such melds, with no loss
# of a run or of its purity.


LONGEST = 2 * SHORTEST - 1

Slot: TypeAlias = Card | None
"""A card as itself, or None for any joker."""


class Shape(NamedTuple):
    """A possible meld: its natural cards, and how many jokers it takes."""

    kind: Kind
    naturals: tuple[Card, ...]
    """The cards that stand for themselves, in reading order."""
    jokers: int

    @property
    def is_pure(self) -> bool:
        return self.kind in ("run", "tunnela") and not self.jokers

    @property
    def slots(self) -> tuple[Slot, ...]:
        """In reading order. Jokers that fill no gap go last, unless a high ace is in the way."""
        if self.kind != "run" or not self.naturals:
            return self.naturals + (None,) * self.jokers
        size = len(self.naturals) + self.jokers
        low = min(RUN_ORDER.index(self.naturals[0].rank), len(RUN_ORDER) - size)
        by_rank = {card.rank: card for card in self.naturals}
        return tuple(by_rank.get(rank) for rank in RUN_ORDER[low : low + size])

    def filled(self, jokers: Sequence[Card]) -> Meld:
        slots, spare = self.slots, iter(jokers)
        cards = tuple(slot or next(spare) for slot in slots)
        return Meld(cards, self.kind, tuple(at for at, slot in enumerate(slots) if slot is None))


def shapes_in(hand: Sequence[Card], wild: Wild, rules: Rules) -> list[Shape]:
    """Every shape that the sorted hand has the cards for, though a wild card may be wanted twice in one."""
    jokers = sum(is_joker(card, wild) for card in hand)
    most_jokers = jokers if rules.many_jokers else min(jokers, 1)
    by_suit: dict[Suit, dict[Rank, Card]] = defaultdict(dict)
    by_rank: dict[Rank, list[Card]] = defaultdict(list)
    for card in hand:
        if card != JOKER:
            by_suit[card.suit][card.rank] = card
            by_rank[card.rank].append(card)
    shapes = [Shape("run", (), size) for size in range(SHORTEST, min(most_jokers, LONGEST) + 1)]
    for suit in by_suit.values():
        shapes += _runs(suit, most_jokers)
    for rank in by_rank.values():
        shapes += _sets(rank, most_jokers, rules)
    return shapes


def _runs(suit: dict[Rank, Card], most_jokers: int) -> Iterator[Shape]:
    line = [(place, suit[rank]) for place, rank in enumerate(RUN_ORDER) if rank in suit]
    for at, (low, first) in enumerate(line):
        stretches: list[tuple[tuple[Card, ...], int]] = [((first,), 1)]
        for place, card in line[at + 1 :]:
            span = place - low + 1
            if span > LONGEST:
                break
            stretches += [
                ((*cards, card), span) for cards, _ in stretches if span - len(cards) <= most_jokers + 1
            ]
        for cards, span in stretches:
            for size in range(max(span, SHORTEST), min(len(cards) + most_jokers, LONGEST) + 1):
                yield Shape("run", cards, size - len(cards))


def _sets(rank: Sequence[Card], most_jokers: int, rules: Rules) -> Iterator[Shape]:
    largest = len(SUITS) if rules.strict_sets else LONGEST
    usable = list(dict.fromkeys(rank)) if rules.strict_sets else rank
    # One card among jokers is already listed, as a run.
    for count in range(2, min(len(usable), largest) + 1):
        for cards in dict.fromkeys(combinations(usable, count)):
            for size in range(max(count, SHORTEST), min(count + most_jokers, largest) + 1):
                yield Shape("set", cards, size - count)


# The hand is taken in steps, a card at a time. Each step offers the shapes whose last card that is, and a
# subset melds after a step if it did before, or is such a subset with one of those shapes added. A step only
# touches the cards so far, so the last few steps are nearly all the work, whatever the cards are.


class Need(NamedTuple):
    """The runs that a split must hold."""

    runs: int
    pure: bool
    """Whether one of them must be pure."""

    def after(self, kind: Kind, is_pure: bool) -> "Need":
        if kind == "set" or not self.runs:
            return self
        pure = self.pure and not is_pure
        return Need(max(self.runs - 1, int(pure)), pure)

    def is_met_by(self, melds: Sequence[Meld]) -> bool:
        runs = [meld for meld in melds if meld.kind == "run"]
        return len(runs) >= self.runs and (not self.pure or any(run.is_pure for run in runs))


NO_RUNS = Need(0, pure=False)
A_PURE_RUN = Need(1, pure=True)


class Step(NamedTuple):
    """The possible melds that end in one card of the hand."""

    last: Card | None
    """None for the melds of jokers alone."""
    shapes: list[Shape]
    choices: dict[tuple[Kind, bool], dict[tuple[Card, ...], list[int]]]
    """The shapes again: by kind and purity, then by their other cards, the numbers of jokers they take."""


class Melding:
    """Finds every subset of one hand that falls wholly into melds."""

    def __init__(self, hand: Sequence[Card], wild: Wild, rules: Rules) -> None:
        """The hand must be sorted."""
        self.shapes = shapes_in(hand, wild, rules)
        jokers = [card for card in hand if is_joker(card, wild)]
        self._jokers = list(dict.fromkeys(jokers))
        wanted = {card for shape in self.shapes for card in shape.naturals}
        # Jokers come first because any step may want them.
        cards = jokers + [card for card in hand if card in wanted and not is_joker(card, wild)]
        self.subsets = Subsets(cards, lambda card: points_of(card, wild, rules))
        """Of the hand less the cards that no meld could hold."""

        steps = _steps_by_last_card(self.shapes, self.subsets)
        jokers_alone = [None] * (len(jokers) // SHORTEST)
        self._steps = [steps[last] for last in (*jokers_alone, *cards) if last in steps]
        self._families: dict[Need, list[Family]] = {}

    def melded(self, need: Need) -> Family:
        """The subsets that fall wholly into melds, with those runs among them."""
        return self._melded(len(self._steps), need)

    def melds(self, subset: Subset, need: Need) -> list[Meld]:
        """A split of a member of `melded(need)`. It does not depend on the rest of the hand."""
        melds = []
        for step in reversed(range(len(self._steps))):
            if not has(self._melded(step, need), subset):
                meld, subset, need = next(self._ways_back(step, subset, need))
                melds.append(meld)
        return melds

    def _melded(self, steps: int, need: Need) -> Family:
        families = self._families.setdefault(need, [ONLY_THE_EMPTY_SUBSET if need == NO_RUNS else 0])
        while len(families) <= steps:
            families.append(families[-1] | self._gained(len(families) - 1, need))
        return families[steps]

    def _gained(self, step: int, need: Need) -> Family:
        # What the shapes share, their jokers and their last card, is added once for them all.
        last, _, choices = self._steps[step]
        by_jokers = [0] * (LONGEST + 1)
        for (kind, is_pure), joker_counts in choices.items():
            if before := self._melded(step, need.after(kind, is_pure)):
                for others, counts in joker_counts.items():
                    added = self.subsets.adding(before, others)
                    for jokers in counts:
                        by_jokers[jokers] |= added
        gained = 0
        for family in reversed(by_jokers):
            gained = (self._adding_a_joker(gained) | family) if gained else family
        return self.subsets.adding(gained, [last]) if last else gained

    def _adding_a_joker(self, family: Family) -> Family:
        added = 0
        for joker in self._jokers:
            added |= self.subsets.adding(family, [joker])
        return added

    def _ways_back(self, step: int, subset: Subset, need: Need) -> Iterator[tuple[Meld, Subset, Need]]:
        """Each meld that this step could have added, with the subset and the need that came before it."""
        for shape in sorted(self._steps[step].shapes, key=_plainest_first):
            if not self.subsets.holds(subset, shape.naturals):
                continue
            still = need.after(shape.kind, shape.is_pure)
            for jokers in combinations_with_replacement(self._jokers, shape.jokers):
                cards = shape.naturals + jokers
                rest = subset - self.subsets.number(cards)
                if self.subsets.holds(subset, cards) and has(self._melded(step, still), rest):
                    yield shape.filled(jokers), rest, still


def _steps_by_last_card(shapes: Sequence[Shape], subsets: Subsets) -> dict[Card | None, Step]:
    steps: dict[Card | None, Step] = {}
    for shape in shapes:
        others = sorted(shape.naturals, key=subsets.unit.__getitem__)
        last = others.pop() if others else None
        if last not in steps:
            steps[last] = Step(last, [], defaultdict(dict))
        steps[last].shapes.append(shape)
        steps[last].choices[shape.kind, shape.is_pure].setdefault(tuple(others), []).append(shape.jokers)
    return steps


def _plainest_first(shape: Shape) -> tuple[int, int, Shape]:
    return shape.jokers, -len(shape.naturals), shape
