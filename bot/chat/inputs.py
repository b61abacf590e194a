"""Every input that the bot acts on, as small values: commands, taps, news of the chat, and alarms."""

from dataclasses import dataclass
from typing import TypeAlias

from bot.chat.buttons import Press, linked_table
from bot.chat.ids import Address, Place, TableId, is_private
from bot.fields import Fields
from bot.table.intents import Person, Today
from bot.table.names import LONGEST_IN_FULL, tidy
from bot.table.state import GroupSettings
from bot.words.text import ENGLISH, pgettext


@dataclass(frozen=True)
class Sender:
    """The Telegram user who sent a command or tapped a button."""

    id: int
    """0 for somebody who writes as the group or as a channel."""
    name: str = ""
    app_language: str = ENGLISH
    chosen_language: str | None = None
    """From their profile. None if that was not looked up."""
    is_admin: bool = False
    """Looked up only for the inputs where it matters."""
    today: Today | None = None
    """Looked up only if they ask for the deal of the day."""

    @property
    def language(self) -> str:
        return self.chosen_language or self.app_language

    @property
    def person(self) -> Person:
        name = tidy(self.name) or pgettext("in place of a name", "Player")
        return Person(self.id, name, self.is_admin, tidy(self.name, LONGEST_IN_FULL))


class Command(Fields):
    """A message such as `/thirteen party`."""

    update: int
    sender: Sender
    chat: int
    topic: int
    name: str
    argument: str = ""
    ephemeral_id: int = 0
    """Set if only the bot saw the command."""
    thread: int = 0
    has_main_app: bool = False
    """Whether the bot has a Main Mini App. Looked up only for a command that opens a game in a group."""
    settings: GroupSettings | None = None
    """The group's. They too are looked up only for such a command."""
    title: str = ""
    """The group's."""

    @property
    def place(self) -> Place:
        return Place(self.chat, self.topic, self.thread)

    @property
    def is_public(self) -> bool:
        return not self.ephemeral_id and not is_private(self.chat)


class Tap(Fields):
    """A tap on one of the bot's buttons."""

    update: int
    sender: Sender
    id: str
    message: Address
    topic: int | None
    """None if Telegram no longer says."""
    press: Press | None
    """None for data that we never made."""
    thread: int = 0

    @property
    def chat(self) -> int:
        return self.message.chat

    @property
    def place(self) -> Place:
        if self.topic is None and self.press and self.press.table.chat == self.chat:
            return Place(self.chat, max(0, self.press.table.topic), self.thread)
        return Place(self.chat, self.topic or 0, self.thread)


class Wake(Fields):
    """An alarm that this table set has rung."""

    due: float


class BotStatus(Fields):
    """The bot was added, kicked, muted, unmuted, blocked or unblocked."""

    update: int
    sender: Sender
    chat: int
    may_speak: bool
    just_added: bool


class MemberLeft(Fields):
    """Somebody left the group, or was put out of it."""

    update: int
    chat: int
    member: int


class ChatMoved(Fields):
    """The group became a supergroup."""

    update: int
    chat: int
    new_chat: int


class PinAnnounced(Fields):
    """Telegram has put a line in the group to say that the bot pinned a message."""

    update: int
    chat: int
    message: int


class PersonChanged(Fields):
    """In some other chat, somebody chose a language or asked to be forgotten."""

    person: int
    language: str = ""
    is_forgotten: bool = False


class SettingsChanged(Fields):
    """An admin has changed the group's settings."""

    settings: GroupSettings


Request: TypeAlias = Command | Tap
"""An input from somebody who can be answered."""
Update: TypeAlias = Request | BotStatus | MemberLeft | ChatMoved | PinAnnounced
Internal: TypeAlias = Wake | PersonChanged | SettingsChanged
"""An input of our own, which is harmless twice and so needs no id."""
Input: TypeAlias = Update | Internal


def table_named(event: Input) -> TableId | None:
    """The table that a button or a link names. Other inputs are for the chat that they come from."""
    if isinstance(event, Tap) and event.press:
        return event.press.table
    if isinstance(event, Command) and event.name == "start" and is_private(event.chat):
        return linked_table(event.argument)
    return None
