"""What is stored for one chat or topic: its table, and the messages and menus that show it there."""

from dataclasses import dataclass, field
from enum import StrEnum
from hashlib import blake2s
from typing import TypeAlias

from bot.chat.ids import Address, PageKey, Place, TableId, is_private
from bot.chat.messages import MENTION, Delivery, Reader, hand_slot
from bot.chat.podium import Podium
from bot.standings.results import DealResult
from bot.table import clock
from bot.table.events import DealEnded, EveryoneLeft, GameEnded, LeftIdle, MatchFinished, Removed, SeatsReady
from bot.table.state import Link, Phase, Table
from bot.words.text import ENGLISH

UPDATES_REMEMBERED = 64
REPLY_TOKEN_LASTS = 14
"""Seconds. Telegram allows 15."""
HANDS_LINGER = 10 * 60
"""Seconds after a match, emptied. Only its owner's tap can open a hand, so a rematch needs the old ones."""


class Menu(StrEnum):
    """Which extra buttons the lobby is showing."""

    CLOSED = "closed"
    RULES = "rules"
    HOUSE_RULES = "house"
    FILL_SEATS = "fill"


@dataclass(frozen=True)
class ReplyToken:
    """The id of a tap or ephemeral command, which lets the bot send its maker one message of their own."""

    at: float
    tap: str = ""
    command: int = 0
    topic: int = 0
    """Of the private chat, if it was made there."""


@dataclass
class HandRequest:
    """Says that a player wants a message with their hand, and whether in the group or in the private chat."""

    in_private: bool
    edition: int
    deal: int
    """The stamp of the deal during which it was asked for."""
    token: ReplyToken | None = None

    def good_token(self, now: float) -> ReplyToken | None:
        is_good = self.token and (self.in_private or now < self.token.at + REPLY_TOKEN_LASTS)
        return self.token if is_good else None


@dataclass(frozen=True)
class Finger:
    """Where a second tap would land: the rows that it may be on, counted up from 0, and its share of the
    width.
    """

    rows: tuple[int, ...]
    left: float = 0
    right: float = 1
    is_fresh: bool = True
    """No other person has moved since, so it may be only a moment ago."""


@dataclass
class Player:
    """What the chat keeps for a person at its table: their language, hand message and picked cards."""

    app_language: str = ENGLISH
    chosen_language: str = ""
    hand: HandRequest | None = None
    holding: str = ""
    """A digest of the cards held, to notice when they change."""
    holding_since: int = 0
    picked: list[int] = field(default_factory=list)
    unfolded: bool = False
    hint: str = ""
    finger: Finger | None = None
    """Where their last tap was."""
    is_leaving: bool = False
    """They have tapped Leave, and their hand is asking whether they mean it."""
    on_page_until: int = 0
    """Until then they are taken to be on the table page, and their hand is not kept up to date."""
    tapped_hand: int = 0
    """When they last did, if they have been on the page."""
    topic: int = 0
    """At a table by link, where in their private chat they last spoke or tapped."""
    has_blocked: bool = False
    """At a table by link, the bot may not write to them."""

    @property
    def language(self) -> str:
        return self.chosen_language or self.app_language

    def clear_choices(self) -> None:
        self.picked, self.hint, self.unfolded = [], "", False


@dataclass(frozen=True)
class Invitation:
    """Calls the people who sent /nextgame to a table that has opened."""

    names: dict[int, str]


@dataclass(frozen=True)
class Worded:
    """A notice that stored format 1 kept as finished text."""

    text: str
    deal: int = 0
    notifies: bool = False


Subject: TypeAlias = (
    DealEnded
    | MatchFinished
    | GameEnded
    | EveryoneLeft
    | LeftIdle
    | Removed
    | SeatsReady
    | Invitation
    | Worded
)


@dataclass
class Notice:
    """A message that stays in the chat, such as a result.

    It is stored only until the chat shows its last form.
    """

    stamp: int
    """Names its message. It is negative if the table gave no stamp to what happened."""
    subject: Subject
    edition: int = 0
    readers: list[Reader] = field(default_factory=list)
    """At a table by link, whom it is for. They may have left since."""

    @property
    def deal(self) -> int:
        """The stamp of the deal whose result this is, or 0."""
        if isinstance(self.subject, DealEnded):
            return self.subject.match.deal.stamp
        return self.subject.deal if isinstance(self.subject, Worded) else 0

    @property
    def notifies(self) -> bool:
        return (
            self.subject.notifies
            if isinstance(self.subject, Worded)
            else isinstance(self.subject, Invitation | Removed | SeatsReady)
        )


@dataclass
class ChatState:
    """One stored item: a table, the chat's own part, and the results that the standings are still owed."""

    table_id: TableId
    id: int
    """The chat's id now."""
    table: Table
    unfiled: list[DealResult] = field(default_factory=list)
    book_is_unreadable: bool = False
    seen: list[int] = field(default_factory=list)
    """The ids of the latest updates."""
    title: str = ""
    """The group's, which names its hands in the private chat."""
    language: str = ""
    language_is_chosen: bool = False
    menu: Menu = Menu.CLOSED
    price: str = ""
    """The house rule that the menu is changing."""
    switches_were_reset: bool = False
    edition: int = 0
    """Raised to have the table posted again, at the bottom of the chat."""
    thread: int = 0
    """The channel's post in whose comments the table stands."""
    players: dict[int, Player] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)
    picture: Podium | None = None
    pictured: list[int] = field(default_factory=list)
    """The chats that have been sent that picture."""
    inviting: int = 0
    """The stamp of a lobby to which those who sent /nextgame have yet to be called."""
    page_secret: str = field(default="", repr=False)
    """The part of the page's key that cannot be guessed."""
    has_main_app: bool = False
    """Whether the bot had a Main Mini App when a game was last opened by command."""
    delivery: Delivery = field(default_factory=Delivery)

    @classmethod
    def new(cls, table_id: TableId, chat: int, now: float) -> "ChatState":
        # Counting on from the clock keeps the buttons of an expired table stale.
        table = Table.new(int(now // 60), is_solo=is_private(chat) and not table_id.is_by_link)
        table.link = Link.CLOSED if table_id.is_by_link else None
        return cls(table_id, chat, table)

    @property
    def place(self) -> Place:
        return Place(self.id, self.table_id.topic, self.thread)

    @property
    def readers(self) -> list[Reader]:
        if not self.table.link:
            return [Reader(self.place, self.language)]
        return [self.reader(person) for person, player in self.players.items() if not player.has_blocked]

    def reader(self, person: int) -> Reader:
        """Where this person sees the table."""
        if not self.table.link:
            return Reader(self.place, self.language)
        player = self.players.get(person) or Player()
        return Reader(Place(person, player.topic), player.language, person)

    def readers_of(self, notice: Notice) -> list[Reader]:
        return notice.readers if self.table.link else self.readers

    @property
    def reminded(self) -> Reader | None:
        """Who is to be shown the mention of a slow mover."""
        reader = self.reader(mover.id) if (mover := self.table.mover) else None
        return reader if clock.is_reminding(self.table) and reader in self.readers else None

    def mention_near(self, person: int) -> Address | None:
        return self.delivery.open_at(self.reader(person).slot(MENTION))

    @property
    def is_private(self) -> bool:
        """Whether the table is shown in a private chat, or as a table by link is, in several."""
        return is_private(self.id)

    @property
    def is_silenced(self) -> bool:
        """Whether the bot has been muted or kicked, or its topic closed."""
        return not self.is_private and any(route.is_blocked for route in self.delivery.routes.values())

    @property
    def live_result(self) -> Notice | None:
        """The result that the table has not moved on from, which carries Next deal or Rematch."""
        if self.table.phase not in (Phase.BETWEEN_DEALS, Phase.OVER):
            return None
        return next((notice for notice in self.notices if notice.stamp == self.table.counter), None)

    @property
    def hands_close_at(self) -> float | None:
        is_due = self.table.phase is Phase.OVER and any(player.hand for player in self.players.values())
        return self.table.clock.active + HANDS_LINGER if is_due else None

    @property
    def page_key(self) -> PageKey:
        return PageKey(self.table_id, self.page_secret)

    @property
    def invite_key(self) -> PageKey:
        """It does not give away the page's key, so a link that has been closed shows nothing."""
        return PageKey(self.table_id, blake2s(self.page_secret.encode(), digest_size=16).hexdigest())

    def make_page_key(self, entropy: bytes) -> None:
        # Hashed, since the same bytes may also seed a deal.
        self.page_secret = self.page_secret or blake2s(entropy, digest_size=16).hexdigest()

    def is_among(self, allowed: frozenset[int] | None) -> bool:
        """Whether the bot's owner lets this table's chat play. None lets every chat."""
        return allowed is None or not allowed.isdisjoint((self.id, self.table_id.chat))

    def is_on_page(self, person: int, now: float) -> bool:
        return person in self.players and now < self.players[person].on_page_until

    def remember(self, update: int) -> None:
        self.seen = [*self.seen, update][-UPDATES_REMEMBERED:]

    def ask_for_hand(self, person: int, in_private: bool, token: ReplyToken) -> None:
        player, sent = self.players[person], self.delivery.sent.get(hand_slot(person))
        edition = 1 + max(player.hand.edition if player.hand else 0, sent.edition if sent else 0)
        player.hand = HandRequest(in_private, edition, self.table.deal.stamp if self.table.deal else 0, token)

    def close_hands(self) -> None:
        for player in self.players.values():
            player.hand = None

    def is_left_behind(self, person: int) -> bool:
        """Whether this person's hand is from an earlier deal, and so lies above that deal's result."""
        asked, table = self.players[person].hand, self.table
        began = table.deal.stamp if table.deal else table.lobby.stamp
        return bool(asked and not asked.in_private and 0 < asked.deal < began)

    def has_hand_open(self, person: int) -> bool:
        """Whether the hand that this person last asked for has a message."""
        asked, sent = self.players[person].hand, self.delivery.sent.get(hand_slot(person))
        return bool(asked and sent and not sent.lost and sent.edition == asked.edition)
