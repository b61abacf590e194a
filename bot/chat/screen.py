"""Screens and their buttons. A private screen is its own type, so no public route can take one."""

from collections.abc import Sequence
from functools import cached_property
from hashlib import blake2s
from typing import TypeAlias

from bot.chat.buttons import Press, Verb
from bot.chat.chat import Chat
from bot.games.keyboard import Style, fitted
from bot.structs import Frozen
from bot.table.ids import is_private
from bot.text import plain


class Button(Frozen):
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


class _Screen(Frozen, dict=True):
    text: str
    rows: Rows = ()

    @cached_property
    def digest(self) -> str:
        keys = [[(key.label, key.data, key.url, key.style) for key in row] for row in self.rows]
        return digest(f"{self.text}{keys}")


class PublicScreen(_Screen):
    """A message's text and buttons, which anybody may see."""


class PrivateScreen(_Screen, kw_only=True):
    """A message's text and buttons, which only its owner may see."""

    owner: int


def button(chat: Chat, label: str, verb: Verb, detail: object = "", style: Style = "") -> Button:
    """A button that is good for this lobby and its match."""
    press = Press(chat.table_id, verb, chat.table.lobby.version, None, str(detail))
    return Button(plain(label), str(press), style=style)


def button_rows(*buttons: Button) -> list[list[Button]]:
    return fitted(buttons, lambda each: each.label)


def command_text(name: str, chat: int, bot: str) -> str:
    """In a group, a command without the bot's name may go to another bot."""
    return f"/{name}" if is_private(chat) else f"/{name}@{bot}"
