"""House Thirteen's five kinds of set: what each is worth, and which of them a hand holds or nearly holds."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import Literal, NamedTuple, TypeAlias

from engine.house.cards import FRAGMENTS, GHOSTS, RESOURCES, Card, Cards, in_order, without
from engine.house.rules import Rules

SetKind: TypeAlias = Literal["haunting", "object", "ghosts", "mixed", "resources"]

SMALLEST_SET = 3
LARGEST_SET = 5
MATCHED_SETS: Mapping[Cards, SetKind] = {
    GHOSTS: "ghosts",
    RESOURCES: "resources",
    **{(fragment,) * 3: "object" for fragment in FRAGMENTS},
    **{(ghost, resource, resource): "haunting" for ghost, resource in zip(GHOSTS, RESOURCES, strict=True)},
}
"""Every set but the mixed ones, the most valuable first."""

_POINTS = {"haunting": 3, "object": 4, "ghosts": 5, "resources": 5}
MOST_POINTS = max(_POINTS.values())


class OneShort(NamedTuple):
    """A set of which a hand holds all the cards but one."""

    kind: SetKind
    held: Cards
    missing: Card


def set_kind(cards: Iterable[Card]) -> SetKind | None:
    cards = in_order(cards)
    if len(cards) == len(set(cards)) == 3 and all(card.kind == "fragment" for card in cards):
        return "mixed"
    return MATCHED_SETS.get(cards)


def set_points(cards: Iterable[Card], rules: Rules) -> int:
    kind = set_kind(cards)
    if kind is None:
        raise ValueError("these cards are not a set")
    return rules.mixed_points if kind == "mixed" else _POINTS[kind]


def sets_in(hand: Iterable[Card], gained: Cards | None = None) -> list[Cards]:
    """Each set once. After a roll, only those with a card that it `gained`."""
    counts = Counter(hand)
    matched = [cards for cards in MATCHED_SETS if all(counts[card] >= cards.count(card) for card in cards)]
    sets = [*matched, *combinations([card for card in FRAGMENTS if card in counts], 3)]
    return sets if gained is None else [cards for cards in sets if any(card in gained for card in cards)]


def one_short(hand: Iterable[Card]) -> list[OneShort]:
    """The sets that one more card would complete, mixed ones apart."""
    hand = tuple(hand)
    return [
        OneShort(kind, without(cards, missing), missing[0])
        for cards, kind in MATCHED_SETS.items()
        if len(missing := without(cards, hand)) == 1
    ]


def gained_after(laid: Cards, hand: Cards, gained: Cards) -> Cards:
    """What is left of a roll's gains once this set has left this hand.

    The set spends one of them, and more only where the hand has no like card to lay instead.
    """
    spent = without(gained, without(hand, laid))
    return without(gained, spent or [card for card in laid if card in gained][:1])
