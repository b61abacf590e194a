"""Screens and their buttons. A private screen is its own type, so no public route can take one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2s
from typing import Literal, TypeAlias, TypeVar
from unicodedata import east_asian_width

from bot.chat.buttons import Press, Verb
from bot.chat.state import ChatState
from bot.words.text import plain

T = TypeVar("T")
Style: TypeAlias = Literal["primary", "success", "danger", ""]

ROW_WIDTH = 36
"""Letters that fit across a keyboard on a phone 360 px wide, counting two for each button's edges."""


@dataclass(frozen=True)
class Button:
    """An inline button, which either sends its data back or opens a link."""

    label: str
    data: str = ""
    url: str = ""
    style: Style = ""
    opens_app: bool = False
    """The link is to our Mini App."""


Rows: TypeAlias = Sequence[Sequence[Button]]


def digest(text: str) -> str:
    return blake2s(text.encode(), digest_size=5).hexdigest()


@dataclass(frozen=True)
class _Screen:
    text: str
    rows: Rows = ()

    @cached_property
    def digest(self) -> str:
        keys = [[(key.label, key.data, key.url, key.style) for key in row] for row in self.rows]
        return digest(f"{self.text}{keys}")


@dataclass(frozen=True)
class PublicScreen(_Screen):
    """A message's text and buttons, which anybody may see."""


@dataclass(frozen=True, kw_only=True)
class PrivateScreen(_Screen):
    """A message's text and buttons, which only its owner may see."""

    owner: int


def button(chat: ChatState, label: str, verb: Verb, detail: object = "", style: Style = "") -> Button:
    """A button that is good for this lobby and its match."""
    press = Press(chat.table_id, verb, chat.table.lobby.stamp, None, str(detail))
    return Button(plain(label), str(press), style=style)


def _width(label: str) -> int:
    """An emoji is as wide as two letters."""
    return len(label) + sum(east_asian_width(char) == "W" for char in label if not char.isascii())


def fitted(keys: Iterable[T], label: Callable[[T], str], most: int = 5) -> list[list[T]]:
    """Rows in which no label is cut short. Telegram makes a row's buttons equally wide."""
    rows: list[list[T]] = []
    for key in keys:
        row = [*rows[-1], key] if rows else []
        if 0 < len(row) <= most and len(row) * (2 + max(_width(label(each)) for each in row)) <= ROW_WIDTH:
            rows[-1] = row
        else:
            rows.append([key])
    return rows


def button_rows(*buttons: Button) -> list[list[Button]]:
    return fitted(buttons, lambda each: each.label)


def even_rows(keys: Sequence[T], most: int = 6) -> list[list[T]]:
    """As few rows as will do, of nearly equal length."""
    count = -(-len(keys) // most)
    edges = [-(-len(keys) * row // count) for row in range(count)]
    return [list(keys[start:end]) for start, end in zip(edges, [*edges[1:], len(keys)], strict=False)]
