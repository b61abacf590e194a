"""The small values that the table page's JSON is made of: text, buttons, cards and groups of cards."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

from bot.words.text import plain
from engine.game import Json

T = TypeVar("T")
Object: TypeAlias = dict[str, Json]

_BOLD = re.compile(r"</?b>")


class Seating(NamedTuple):
    """Who a deal's players are. Views number the players, but the page numbers all the table's seats."""

    names: Sequence[str]
    numbers: Sequence[int]
    """The seat of each player."""
    size: int

    def seat(self, player: int | None) -> int | None:
        return None if player is None else self.numbers[player]

    def by_seat(self, by_player: Sequence[list[T]]) -> list[list[T]]:
        found = dict(zip(self.numbers, by_player, strict=True))
        return [found.get(seat, []) for seat in range(self.size)]


def plain_lines(*texts: str) -> list[str]:
    """The lines of some of the bot's words, without their markup, and with none empty."""
    return [line for text in texts for line in plain(text).split("\n") if line]


def prose(text: str) -> list[list[Object]]:
    """The lines of some of the bot's words, each as runs of plain and bold text."""
    return [
        [
            {"text": plain(run)} | ({"isBold": True} if at % 2 else {})
            for at, run in enumerate(_BOLD.split(line))
            if plain(run)
        ]
        for line in text.splitlines()
    ]


def named(cards: Iterable[object]) -> list[str]:
    return list(map(str, cards))


def group(cards: Iterable[object], name: str = "", mark: str = "none") -> Object:
    return {"cards": named(cards), "name": plain(name), "mark": mark}


def action(label: str, route: str, body: Object | None = None, **more: Json) -> Object:
    """A button that posts `body` to `route`. Of `more`, what is None or empty is left out."""
    given = {name: value for name, value in more.items() if value not in (None, "", [])}
    return {"label": plain(label), "route": route, "body": body or {}, **given}


def event(
    number: int, seat: int | None, kind: str, text: str, cards: Iterable[object], **more: Json
) -> Object:
    """Something that happened in a deal. Of `more`, what is None is left out."""
    given = {name: value for name, value in more.items() if value is not None}
    return {"number": number, "seat": seat, "kind": kind, "text": plain(text), "cards": named(cards), **given}
