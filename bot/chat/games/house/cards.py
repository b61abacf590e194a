"""The names and emoji of House Thirteen's cards. All are from Unicode 6, and differ in shape and colour."""

from collections.abc import Iterable

from bot.chat.words import _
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


def named(card: Card) -> str:
    """Such as `👻🔥 red ghost`."""
    if card.kind == "devil":
        name = _("the Devil")
    elif card.kind == "fragment":
        name = _("{object} fragment").format(object=_objects()[card.number - 1])
    else:
        kind = _("{colour} ghost") if card.kind == "ghost" else _("{colour} resource")
        name = kind.format(colour=_colours()[card.number - 1])
    return f"{face(card)} {name}"


def _colours() -> list[str]:
    return [_("red"), _("blue"), _("green"), _("gold"), _("purple")]


def _objects() -> list[str]:
    return [
        *(_("key"), _("bell"), _("crown"), _("violin"), _("clock"), _("book"), _("hat")),
        *(_("ring"), _("torch"), _("door"), _("mask"), _("hammer"), _("shoe")),
    ]
