"""The names and emoji of House Thirteen's cards. All are from Unicode 6, and differ in shape and colour."""

from collections.abc import Iterable

from bot.text import _, dotted, pgettext, unbroken
from engine.house import Card

GHOST, DEVIL = "👻", "😈"
COLOURS = "🔥💧🍀⭐🍇"
OBJECTS = "🔑🔔👑🎻⏰📖🎩💍🔦🚪🎭🔨👞"


def face(card: Card) -> str:
    if card.kind == "devil":
        return DEVIL
    if card.kind == "fragment":
        return OBJECTS[card.number - 1]
    return GHOST * (card.kind == "ghost") + COLOURS[card.number - 1]


def faces(cards: Iterable[Card]) -> str:
    return " ".join(map(face, cards))


def set_faces(sets: Iterable[Iterable[Card]]) -> str:
    """Groups of cards, none of which is split over two lines."""
    return dotted(*(unbroken(faces(cards)) for cards in sets))


def name(card: Card) -> str:
    if card.kind == "devil":
        return _("the Devil")
    if card.kind == "fragment":
        return _("{object} fragment").format(object=_objects()[card.number - 1])
    kind = _("{colour} ghost") if card.kind == "ghost" else _("{colour} resource")
    return kind.format(colour=_colours()[card.number - 1])


def named(card: Card) -> str:
    """Such as `👻🔥 red ghost`."""
    return f"{face(card)} {name(card)}"


def _colours() -> list[str]:
    return [
        pgettext("colour", "red"),
        pgettext("colour", "blue"),
        pgettext("colour", "green"),
        pgettext("colour", "gold"),
        pgettext("colour", "purple"),
    ]


def _objects() -> list[str]:
    return [
        *(
            pgettext("object", "key"),
            pgettext("object", "bell"),
            pgettext("object", "crown"),
            pgettext("object", "violin"),
            pgettext("object", "clock"),
            pgettext("object", "book"),
            pgettext("object", "hat"),
        ),
        *(
            pgettext("object", "ring"),
            pgettext("object", "torch"),
            pgettext("object", "door"),
            pgettext("object", "mask"),
            pgettext("object", "hammer"),
            pgettext("object", "shoe"),
        ),
    ]
