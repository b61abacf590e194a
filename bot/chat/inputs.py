"""Every input that the bot acts on, as small values: commands, taps, and news of the chat."""

from typing import TypeAlias

from bot.chat.buttons import Press, linked_table
from bot.chat.messages import Address, Place
from bot.structs import Frozen
from bot.table.ids import TableId, is_private
from bot.table.intents import Person
from bot.table.names import LONGEST_IN_FULL, tidy
from bot.text import ENGLISH, pgettext


class Sender(Frozen):
    """The Telegram user who sent a command or tapped a button."""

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

    @property
    def person(self) -> Person:
        name = tidy(self.name) or pgettext("in place of a name", "Player")
        return Person(self.id, name, self.is_admin, tidy(self.name, LONGEST_IN_FULL))


class Command(Frozen):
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
    title: str = ""
    """The group's."""
    names_the_bot: bool = False
    """It was written as `/thirteen@OurBot`."""

    @property
    def place(self) -> Place:
        return Place(self.chat, self.topic, self.thread)

    @property
    def is_public(self) -> bool:
        return not self.ephemeral_id and not is_private(self.chat)


class Tap(Frozen):
    """A tap on one of the bot's buttons."""

    update: int
    sender: Sender
    id: str
    message: Address
    topic: int | None
    """None if Telegram no longer says."""
    press: Press
    thread: int = 0

    @property
    def chat(self) -> int:
        return self.message.chat

    @property
    def place(self) -> Place:
        if self.topic is None and self.press.table.chat == self.chat:
            return Place(self.chat, self.press.table.topic, self.thread)
        return Place(self.chat, self.topic or 0, self.thread)


class StrangeTap(Frozen):
    """A tap whose data no button of ours has ever carried."""

    sender: Sender
    id: str


class BotStatus(Frozen):
    """The bot was added, kicked, muted, unmuted, blocked or unblocked."""

    update: int
    sender: Sender
    chat: int
    may_speak: bool
    just_added: bool


class MemberLeft(Frozen):
    """Somebody left the group, or was put out of it."""

    update: int
    chat: int
    member: int


class ChatMoved(Frozen):
    """The group became a supergroup."""

    update: int
    chat: int
    new_chat: int


class PinAnnounced(Frozen):
    """Telegram has put a line in the group to say that the bot pinned a message."""

    update: int
    chat: int
    message: int


Request: TypeAlias = Command | Tap
"""An input from somebody who can be answered."""
News: TypeAlias = BotStatus | MemberLeft | ChatMoved | PinAnnounced
Update: TypeAlias = Request | News


def table_named(event: Update) -> TableId | None:
    """The table that a button or a link names. Other inputs are for the chat that they come from."""
    if isinstance(event, Tap):
        return event.press.table
    if isinstance(event, Command) and event.name == "start" and is_private(event.chat):
        return linked_table(event.argument)
    return None


def tap_id(request: Request) -> str:
    return request.id if isinstance(request, Tap) else ""
