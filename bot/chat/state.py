"""What is stored about how a chat shows its table: the messages, the menus and the picked cards."""

from enum import IntEnum, StrEnum, auto
from typing import TypeAlias

from msgspec import field

from bot.chat.messages import Delivery, Recipient, announcement_slot
from bot.chat.podium import Podium
from bot.structs import Frozen, Mutable
from bot.table.events import CalledOff, DealEnded, EveryoneLeft, GameEnded, LeftIdle, MatchFinished, Removed

REPLY_TOKEN_LASTS = 14
"""Seconds. Telegram allows 15."""


class Menu(StrEnum):
    """Which extra buttons the lobby is showing."""

    CLOSED = "closed"
    RULES = "rules"
    HOUSE_RULES = "house"
    FILL_SEATS = "fill"


class ReplyToken(Frozen):
    """The id of a tap or ephemeral command, which lets the bot send its maker one message of their own."""

    at: float
    tap: str = ""
    command: int = 0
    topic: int = 0
    """Of the private chat, if it was made there."""


class HandRequest(Mutable):
    """Says that a player wants a message with their hand, and whether in the group or in the private chat."""

    in_private: bool
    generation: int
    deal: int
    """The version of the deal during which it was asked for."""
    token: ReplyToken | None = None

    def good_token(self, now: float) -> ReplyToken | None:
        is_good = self.token and (self.in_private or now < self.token.at + REPLY_TOKEN_LASTS)
        return self.token if is_good else None


class Player(Mutable):
    """What the chat keeps for a person at its table: their hand's message and picked cards."""

    hand: HandRequest | None = None
    holding: str = ""
    """A digest of the cards held, to tell when they change."""
    holding_since: int = 0
    picked: list[int] = []
    unfolded: bool = False
    sorts_by_suit: bool = False
    hint: str = ""
    awaits_keys: bool = False
    """Their own tap has changed their hand, and its message has yet to show that."""
    steady_at: float = 0
    """Until then a tap of theirs may be the second of a double tap, which has landed on a new key."""
    is_leaving: bool = False
    """They have tapped Leave, and their hand is asking whether they mean it."""
    topic: int = 0
    """At a table by link, where in their private chat they last spoke or tapped."""
    has_blocked: bool = False
    """At a table by link, the bot may not write to them."""
    was_mentioned: bool = False
    """In public, since the lobby opened. Only the first mention has sound."""

    def clear_choices(self) -> None:
        self.picked, self.hint, self.unfolded = [], "", False


class About(StrEnum):
    """What somebody is reminded of."""

    NEW_TURN = auto()
    """At the slow pace, as it begins."""
    TURN = auto()
    REJOIN = auto()
    SEAT = auto()
    NEW_TABLE = auto()
    SIGN_UP = auto()
    PAUSE = auto()
    """At the slow pace, to all but whoever asked for it."""
    AWAY = auto()
    IDLE_MATCH = auto()
    AGREEMENT = auto()
    NO_AGREEMENT = auto()

    @property
    def is_turn(self) -> bool:
        return self in (About.NEW_TURN, About.TURN)

    @property
    def is_news(self) -> bool:
        """News stays in the chat. Any other reminder is removed once it has been answered."""
        return self in (About.SEAT, About.NEW_TABLE, About.SIGN_UP, About.NO_AGREEMENT)


class Way(IntEnum):
    """The ways to remind somebody, in the order that they are tried."""

    HAND = 0
    """Their hand itself, in the private chat."""
    PRIVATE = 1
    EPHEMERAL = 2
    PUBLIC = 3


class Reminder(Mutable):
    """Tells one person that the table wants them."""

    about: About
    version: int
    person: int
    name: str
    way: Way = Way.PRIVATE
    language: str = ""
    """Theirs, if they are not at the table."""

    @property
    def subject(self) -> str:
        """The same for all who are reminded of one thing."""
        return f"{self.about} {self.version}"

    @property
    def slot(self) -> str:
        return f"{self.subject} for {self.person}"


class Worded(Frozen, tag=True):
    """An announcement that stored format 1 kept as finished text."""

    text: str
    deal: int = 0


Subject: TypeAlias = (
    DealEnded | MatchFinished | GameEnded | EveryoneLeft | CalledOff | LeftIdle | Removed | Worded
)


class Announcement(Mutable):
    """A message that stays in the chat, such as a result.

    It is stored only until the chat shows its last form.
    """

    version: int
    """Names its message. It is negative if the table gave no version to what happened."""
    subject: Subject
    generation: int = 0
    recipients: list[Recipient] = []
    """Who gets a copy in their private chat. They may have left since."""

    @property
    def deal(self) -> int:
        """The version of the deal whose result this is, or 0."""
        if isinstance(self.subject, DealEnded):
            return self.subject.match.deal.version
        return self.subject.deal if isinstance(self.subject, Worded) else 0

    @property
    def slot(self) -> str:
        return announcement_slot(self.version)


class Uncounted(Frozen):
    """Says that results are waiting, because the standings cannot be read."""

    most_kept: int
    are_being_lost: bool


class ChatState(Mutable):
    """The chat's part of a stored table."""

    id: int
    """The chat's id now."""
    title: str = ""
    """The group's, which names its hands in the private chat."""
    menu: Menu = Menu.CLOSED
    price: str = ""
    """The house rule that the menu is changing."""
    generation: int = 0
    """Raised to have the table posted again, at the bottom of the chat."""
    is_lobby_new: bool = False
    """It has yet to be posted, which is the one time that it has sound."""
    thread: int = 0
    """The channel's post in whose comments the table stands."""
    players: dict[int, Player] = {}
    announcements: list[Announcement] = []
    reminders: list[Reminder] = []
    picture: Podium | None = None
    pictured: list[int] = []
    """The chats that have been sent that picture."""
    uncounted: Uncounted | None = None
    has_main_app: bool = False
    """Whether the bot had a Main Mini App when a game was last opened by command."""
    delivery: Delivery = field(default_factory=Delivery)
