"""House Thirteen's 60 cards, written `G1`, `R5`, `F13` or `DEVIL`, and the five kinds of set they make."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import Literal, NamedTuple, TypeAlias

from engine.house.rules import Rules

COLOURS = range(1, 6)
OBJECTS = range(1, 14)


class Card(NamedTuple):
    """One of House Thirteen's cards: a ghost, a resource, a fragment of an object, or the Devil."""

    kind: Literal["ghost", "resource", "fragment", "devil"]
    number: int = 0
    """The colour of a ghost or a resource, or the object of a fragment."""

    def __str__(self) -> str:
        return "DEVIL" if self.kind == "devil" else f"{self.kind[0].upper()}{self.number}"

    def __repr__(self) -> str:
        return str(self)


Cards: TypeAlias = tuple[Card, ...]

GHOSTS = tuple(Card("ghost", colour) for colour in COLOURS)
RESOURCES = tuple(Card("resource", colour) for colour in COLOURS)
FRAGMENTS = tuple(Card("fragment", number) for number in OBJECTS)
DEVIL = Card("devil")
PACK = (
    *(card for colour in zip(GHOSTS, GHOSTS, RESOURCES, RESOURCES, strict=True) for card in colour),
    *(fragment for fragment in FRAGMENTS for _ in range(3)),
    DEVIL,
)
"""In the order of a hand, which the deal's shuffle starts from: G1 G1 R1 R1 G2 … F13 DEVIL."""

_PLACES = {card: place for place, card in enumerate(PACK)}
_NAMED = {str(card): card for card in PACK}


def in_order(cards: Iterable[Card]) -> Cards:
    """Colour by colour with the ghost first, then fragments by object, then the Devil."""
    return tuple(sorted(cards, key=_PLACES.__getitem__))


def without(cards: Iterable[Card], gone: Iterable[Card]) -> Cards:
    """Of like cards, only as many leave as `gone` holds. If it holds more, none is left."""
    counts = Counter(cards)
    counts.subtract(gone)
    return in_order(counts.elements())


def parse_cards(text: str) -> Cards:
    """Read `"G1 f13"`, keeping the order."""
    try:
        return tuple(_NAMED[word] for word in text.upper().split())
    except KeyError as error:
        raise ValueError(f"{error} is not a card: write G1 to G5, R1 to R5, F1 to F13, or DEVIL") from None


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
