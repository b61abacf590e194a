"""All that can happen to a table, as small values of our own."""

from dataclasses import dataclass
from typing import TypeAlias

from bot.chat.buttons import Press
from bot.chat.ids import Address, is_private
from bot.chat.words import ENGLISH


@dataclass(frozen=True)
class Sender:
    id: int
    """0 for somebody who writes as the group or as a channel."""
    name: str = ""
    app_language: str = ENGLISH
    chosen_language: str | None = None
    """From their profile. None if that was not looked up."""
    is_admin: bool = False
    """Looked up only for the inputs where it matters."""

    @property
    def language(self) -> str:
        return self.chosen_language or self.app_language


@dataclass(frozen=True)
class Command:
    update: int
    sender: Sender
    chat: int
    topic: int
    name: str
    argument: str = ""
    ephemeral_id: int = 0
    """Set if only the bot saw the command."""

    @property
    def is_public(self) -> bool:
        return not self.ephemeral_id and not is_private(self.chat)


@dataclass(frozen=True)
class Tap:
    update: int
    sender: Sender
    id: str
    message: Address
    topic: int | None
    """None if Telegram no longer says."""
    press: Press | None
    """None for data that we never made."""

    @property
    def chat(self) -> int:
        return self.message.chat


@dataclass(frozen=True)
class Wake:
    due: float


@dataclass(frozen=True)
class BotStatus:
    """The bot was added, kicked, muted, unmuted, blocked or unblocked."""

    update: int
    sender: Sender
    chat: int
    may_speak: bool
    just_added: bool


@dataclass(frozen=True)
class MemberLeft:
    update: int
    chat: int
    member: int


@dataclass(frozen=True)
class ChatMoved:
    """The group became a supergroup."""

    update: int
    chat: int
    new_chat: int


@dataclass(frozen=True)
class PersonChanged:
    """In some other chat, somebody chose a language or asked to be forgotten."""

    person: int
    language: str = ""
    is_forgotten: bool = False


Request: TypeAlias = Command | Tap
"""An input from somebody who can be answered."""
Update: TypeAlias = Request | BotStatus | MemberLeft | ChatMoved
Prompt: TypeAlias = Wake | PersonChanged
"""An input of our own, which is harmless twice and so needs no id."""
Input: TypeAlias = Update | Prompt
