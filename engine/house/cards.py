"""House Thirteen's 60 cards, and their text form: `G1`, `R5`, `F13`, `DEVIL`."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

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
