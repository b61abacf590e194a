"""All that can happen to a table, as small values of our own."""

from dataclasses import dataclass
from typing import TypeAlias

from bot.buttons import Press
from bot.places import Address


@dataclass(frozen=True)
class Sender:
    id: int
    """0 for somebody who writes as the group or as a channel."""
    name: str = ""
    language: str = ""
    is_admin: bool = False
    """Looked up only for the inputs where it matters."""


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


Request: TypeAlias = Command | Tap
"""An input from somebody who can be answered."""
Update: TypeAlias = Request | BotStatus | MemberLeft | ChatMoved
Input: TypeAlias = Update | Wake
