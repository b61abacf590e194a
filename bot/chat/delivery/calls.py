"""The calls that bring a chat up to date, and what can come of one."""

from dataclasses import dataclass
from typing import TypeAlias

from bot.chat.ids import Address, Place
from bot.chat.podium import Podium
from bot.chat.screen import PrivateScreen, PublicScreen
from bot.chat.state import ReplyToken
from bot.fields import Fields
from bot.standings.results import DealResult


class Post(Fields):
    """Send a new message that the whole chat sees."""

    slot: str
    edition: int
    place: Place
    screen: PublicScreen
    may_lag: bool = False
    notifies: bool = False


class Edit(Fields):
    """Change a message that the whole chat sees."""

    slot: str
    address: Address
    screen: PublicScreen
    may_lag: bool = False


class OpenHand(Fields):
    """Send an ephemeral message with no cards in it, which would be harmless if it came out public."""

    slot: str
    edition: int
    place: Place
    owner: int
    token: ReplyToken
    screen: PublicScreen


class PostHand(Fields):
    """Send a hand to its owner's private chat."""

    slot: str
    edition: int
    token: ReplyToken
    screen: PrivateScreen


class EditHand(Fields):
    """Change a message that only the hand's owner sees."""

    slot: str
    address: Address
    screen: PrivateScreen
    edition: int = 0
    """The request that it meets, if it brings the cards to a hand that was opened empty."""

    def __post_init__(self) -> None:
        if self.screen.owner not in (self.address.receiver, self.address.chat):
            raise ValueError("a hand may go only where its owner alone sees it")


class Delete(Fields):
    """Delete one of the bot's messages."""

    address: Address


class Pin(Fields):
    """Pin one of the bot's messages, with no notification."""

    address: Address


class Unpin(Fields):
    """Take off a pin that the bot has made."""

    address: Address


class PostPicture(Fields):
    """Draw and send the picture of a finished match."""

    place: Place
    podium: Podium
    language: str


class Answer(Fields):
    """Answer a tap, which stops its button spinning."""

    tap: str
    text: str
    alert: bool = False
    url: str = ""


class FileResult(Fields):
    """Count a result in the standings, and keep its record."""

    result: DealResult


class FindWaiting(Fields):
    """Ask the chat's book who wants to be called to this lobby."""

    lobby: int


ChatCall: TypeAlias = Post | Edit | OpenHand | PostHand | EditHand | Delete | Pin | Unpin | PostPicture
BookCall: TypeAlias = FileResult | FindWaiting
Call: TypeAlias = ChatCall | BookCall

EPHEMERAL = "ephemeral"
BOOKS = "books"


def chat_of(call: Call) -> int | None:
    if isinstance(call, BookCall):
        return None
    if isinstance(call, PostHand):
        return call.screen.owner
    return call.place.chat if isinstance(call, Post | OpenHand | PostPicture) else call.address.chat


def is_new_message(call: Call) -> bool:
    return isinstance(call, Post | OpenHand | PostHand | PostPicture)


def may_overlap(one: Call, other: Call) -> bool:
    """Whether the chat comes out the same whichever of two calls Telegram takes first."""
    if chat_of(one) != chat_of(other):
        return True
    if is_new_message(one) and is_new_message(other):
        return False
    if is_new_message(one) or is_new_message(other):
        # What a new message replaces goes only once it is there, and an ephemeral id may be used again.
        return isinstance(one, Edit | EditHand) or isinstance(other, Edit | EditHand)
    return getattr(one, "address", None) != getattr(other, "address", None)


def route_of(call: Call) -> str:
    """Name the calls that Telegram may hold up together with this one.

    Ephemeral messages may not count toward the group's limit, and slow mode holds up only new messages.
    """
    if isinstance(call, Edit | EditHand | Delete | Unpin):
        return edits_on(new_messages_route(call))
    return new_messages_route(call)


def new_messages_route(call: Call) -> str:
    """The route by which this call's message is sent, or was."""
    if isinstance(call, OpenHand) or (isinstance(call, Edit | EditHand | Delete) and call.address.receiver):
        return EPHEMERAL
    return str(chat_of(call) or BOOKS)


def edits_on(route: str) -> str:
    return f"{route} edits"


@dataclass(frozen=True)
class Done:
    """The call worked."""

    address: Address | None = None
    """Of a new message."""
    waiting: tuple[tuple[int, str], ...] = ()
    """The ids and names that `FindWaiting` found."""


@dataclass(frozen=True)
class Refused:
    """This call will never work: its message is gone, say, or its token is too old."""

    litter: Address | None = None
    """A message that came out public when it should not have."""
    is_late: bool = False
    """The tap or command that it answers is too old."""


@dataclass(frozen=True)
class Blocked:
    """The bot may not speak in that chat."""


@dataclass(frozen=True)
class Limited:
    """Telegram's rate limit was hit, and says how long to wait."""

    seconds: float


@dataclass(frozen=True)
class Failed:
    """The call may or may not have worked."""


@dataclass(frozen=True)
class Migrated:
    """The group has become a supergroup with this id."""

    chat: int


Outcome: TypeAlias = Done | Refused | Blocked | Limited | Failed | Migrated
