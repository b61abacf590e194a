"""The calls that bring a chat up to date, and what can come of one."""

from typing import TypeAlias

from bot.chat.messages import Address, Place
from bot.chat.podium import Podium
from bot.chat.screen import PrivateScreen, PublicScreen
from bot.chat.state import ReplyToken
from bot.structs import Frozen


class Post(Frozen):
    """Send a new message that the whole chat may see."""

    slot: str
    generation: int
    place: Place
    screen: PublicScreen
    may_lag: bool = False
    notifies: bool = False
    receiver: int = 0
    """Who alone is to see it, if it is ephemeral. It answers no tap, so the bot has to be an admin."""


class Edit(Frozen):
    """Change a message that the whole chat sees."""

    slot: str
    address: Address
    screen: PublicScreen
    may_lag: bool = False


class OpenHand(Frozen):
    """Send an ephemeral message with no cards in it, which would be harmless if it came out public."""

    slot: str
    generation: int
    place: Place
    owner: int
    token: ReplyToken
    screen: PublicScreen


class PostHand(Frozen):
    """Send a hand to its owner's private chat."""

    slot: str
    generation: int
    token: ReplyToken
    screen: PrivateScreen


class EditHand(Frozen):
    """Change a message that only the hand's owner sees."""

    slot: str
    address: Address
    screen: PrivateScreen
    generation: int = 0
    """The request that it meets, if it brings the cards to a hand that was opened empty."""

    def __post_init__(self) -> None:
        if self.screen.owner not in (self.address.receiver, self.address.chat):
            raise ValueError("a hand may go only where its owner alone sees it")


class Delete(Frozen):
    """Delete one of the bot's messages."""

    address: Address


class Pin(Frozen):
    """Pin one of the bot's messages, with no notification."""

    address: Address


class Unpin(Frozen):
    """Take off a pin that the bot has made."""

    address: Address


class PostPicture(Frozen):
    """Draw and send the picture of a finished match."""

    place: Place
    podium: Podium
    language: str


class Answer(Frozen):
    """Answer a tap, which stops its button spinning."""

    tap: str
    text: str
    alert: bool = False
    url: str = ""


Call: TypeAlias = Post | Edit | OpenHand | PostHand | EditHand | Delete | Pin | Unpin | PostPicture

EPHEMERAL = "ephemeral"


def chat_of(call: Call) -> int:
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
    if isinstance(call, OpenHand) or (isinstance(call, Post) and call.receiver):
        return EPHEMERAL
    if isinstance(call, Edit | EditHand | Delete) and call.address.receiver:
        return EPHEMERAL
    return str(chat_of(call))


def edits_on(route: str) -> str:
    return f"{route} edits"


class Done(Frozen):
    """The call worked."""

    address: Address | None = None
    """Of a new message."""


class Refused(Frozen):
    """This call will never work: its message is gone, say, or its token is too old."""

    leaked: Address | None = None
    """A message that came out public when it should not have."""
    is_late: bool = False
    """The tap or command that it answers is too old."""


class Blocked(Frozen):
    """The bot may not speak in that chat."""


class Limited(Frozen):
    """Telegram's rate limit was hit, and says how long to wait."""

    seconds: float


class Failed(Frozen):
    """The call may or may not have worked."""


class Migrated(Frozen):
    """The group has become a supergroup with this id."""

    chat: int


Outcome: TypeAlias = Done | Refused | Blocked | Limited | Failed | Migrated
