"""Defines the local Telegram's people, chats, messages and taps, with their JSON in the Bot API."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from infra.sandbox.files import File

Json = dict[str, Any]
Keyboard = list[list[Json]]


@dataclass(frozen=True, slots=True)
class Person:
    """Stands for one Telegram user, who may be a bot."""

    id: int
    name: str
    language: str | None = field(default=None, compare=False)
    username: str | None = None
    is_bot: bool = False

    def json(self) -> Json:
        user: Json = {"id": self.id, "is_bot": self.is_bot, "first_name": self.name}
        if self.username:
            user["username"] = self.username
        if self.language:
            user["language_code"] = self.language
        return user


ANONYMOUS_ADMIN = Person(1087968824, "Group", username="GroupAnonymousBot", is_bot=True)
CHANNEL_POSTS = Person(777000, "Telegram")
"""The sender of the copy of a channel's post that its discussion group gets."""


@dataclass(frozen=True, slots=True)
class Message:
    """Holds a message as it was at one moment. An edit makes a new value with the same serial."""

    serial: int
    id: int
    """The ephemeral id, if there is a receiver."""
    chat: "Chat" = field(repr=False)
    address: Json = field(repr=False)
    """The chat as it was when this was sent, which outlasts a migration."""
    sender: Person
    date: float
    text: str
    """The caption, if there is a file."""
    html: str = field(repr=False)
    entities: list[Json] = field(default_factory=list, repr=False)
    buttons: Keyboard = field(default_factory=list)
    receiver: Person | None = None
    topic: int | None = None
    thread: int | None = None
    """The id of the message that began the chain of replies that this is in."""
    reply_to: "Message | None" = field(default=None, repr=False)
    protected: bool = False
    has_sound: bool = False
    """The bot sent it with a notification."""
    edited: float | None = None
    file: File | None = None
    pins: "Message | None" = field(default=None, repr=False)
    """The message whose pinning this one announces."""

    @property
    def from_bot(self) -> bool:
        return self.sender.is_bot and self.sender is not ANONYMOUS_ADMIN

    @property
    def viewer(self) -> Person | None:
        """The only person who sees it, whether they received it or typed it."""
        return self.sender if self.receiver and self.receiver.is_bot else self.receiver

    def button(self, label: str) -> Json:
        """The button with this label, or else the first whose label contains it."""
        buttons = [button for row in self.buttons for button in row]
        exact = [button for button in buttons if button["text"] == label]
        found = exact or [button for button in buttons if label in button["text"]]
        if not found:
            raise LookupError(f"no {label!r} among {[button['text'] for button in buttons]}")
        return found[0]

    def json(self, *, nested: bool = False) -> Json:
        message: Json = {
            "message_id": self.id,
            "from": self.sender.json(),
            "chat": dict(self.address),
            "date": int(self.date),
        }
        if self.file:
            message.update(self.file.json())
        if self.pins:
            message["pinned_message"] = self.pins.json(nested=True)
        elif self.text:
            message["caption" if self.file else "text"] = self.text
        if self.receiver:
            message.update(message_id=0, ephemeral_message_id=self.id, receiver_user=self.receiver.json())
        if self.sender is ANONYMOUS_ADMIN:
            message["sender_chat"] = dict(self.address)
        if self.sender is CHANNEL_POSTS:
            message["is_automatic_forward"] = True
        if self.topic:
            message.update(message_thread_id=self.topic, is_topic_message=True)
        elif self.thread:
            message["message_thread_id"] = self.thread
        if self.reply_to and not nested:
            message["reply_to_message"] = self.reply_to.json(nested=True)
        if self.entities:
            message["caption_entities" if self.file else "entities"] = self.entities
        if self.buttons:
            message["reply_markup"] = {"inline_keyboard": self.buttons}
        if self.protected:
            message["has_protected_content"] = True
        if self.edited is not None:
            message["edit_date"] = int(self.edited)
        return message


@dataclass(eq=False)
class Chat:
    """Holds the members and messages of one group or private chat."""

    id: int
    type: str
    title: str
    forum: bool = False
    members: dict[int, str] = field(default_factory=dict, repr=False)
    """The status of each user, the bot too, by id."""
    topics: dict[int, bool] = field(default_factory=dict, repr=False)
    """Whether each topic is open."""
    slow_mode: int = 0
    """The seconds that the bot must leave between two new messages, unless it is an admin."""
    last_sent: float = 0
    other_bot_spoke_last: bool = False
    hides_members: bool = False
    """Telegram then tells only an admin bot who is a member."""
    bot_may_delete: bool = True
    """Whether, as an admin, it may delete more than what it has sent."""
    pinned: set[int] = field(default_factory=set)
    """The serials of the pinned messages."""
    revision: int = 0
    history: dict[int, Message] = field(default_factory=dict, repr=False)
    """What is on people's screens, by serial."""
    reachable: dict[tuple[int | None, int], Message] = field(default_factory=dict, repr=False)
    """What the bot can name, by viewer (None if public) and id."""
    last_id: int = 0

    @property
    def is_private(self) -> bool:
        return self.type == "private"

    @property
    def has_topics(self) -> bool:
        return self.forum or self.is_private

    def has(self, person: Person) -> bool:
        return self.members.get(person.id, "left") not in ("left", "kicked")

    def is_admin(self, person: Person) -> bool:
        return self.members.get(person.id) in ("creator", "administrator")

    def add(self, message: Message) -> None:
        self.history[message.serial] = message
        self.replace(message)

    def replace(self, message: Message) -> None:
        self.reachable[_key(message)] = message
        if message.serial in self.history:
            self.history[message.serial] = message
        self.revision += 1

    def hide(self, message: Message) -> None:
        self.history.pop(message.serial, None)
        self.revision += 1

    def remove(self, message: Message) -> None:
        self.hide(message)
        self.pinned.discard(message.serial)
        known = self.reachable.get(_key(message))
        if known and known.serial == message.serial:
            del self.reachable[_key(message)]

    def json(self) -> Json:
        chat: Json = {"id": self.id, "type": self.type}
        chat["first_name" if self.is_private else "title"] = self.title
        if self.forum:
            chat["is_forum"] = True
        return chat


def _key(message: Message) -> tuple[int | None, int]:
    viewer = message.viewer
    return (viewer.id if viewer else None, message.id)


class Answer(NamedTuple):
    """Holds the bot's answer to a tap, which an app shows as a toast or an alert."""

    text: str
    alert: bool
    url: str | None


@dataclass(slots=True)
class Tap:
    """Records a tap on an inline button (a callback query), and the bot's answer once it comes."""

    person: Person
    chat: Chat
    time: float
    answer: Answer | None = None
