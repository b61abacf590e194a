"""A table: all that is stored for one chat or topic."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from bot.chat.delivery.state import Delivery, hand_slot
from bot.chat.ids import TableId, is_private
from bot.chat.names import ROBOT, written
from bot.chat.podium import Podium
from bot.chat.words import ENGLISH
from bot.standings.results import DealResult
from engine import GAMES
from engine.game import AnyGame, Opening, Setting

LEVELS = ("easy", "normal", "hard")
MENTION_AFTER = 20
TICKET_LASTS = 14
"""Seconds. Telegram allows 15."""


class Phase(StrEnum):
    IDLE = "idle"
    LOBBY = "lobby"
    PLAYING = "playing"
    BETWEEN_DEALS = "between deals"
    OVER = "over"


class Pace(StrEnum):
    RELAXED = "relaxed"
    FAST = "fast"
    UNTIMED = "untimed"


class Presence(StrEnum):
    HERE = "here"
    AWAY = "away"
    GONE = "gone"


class Menu(StrEnum):
    CLOSED = "closed"
    RULES = "rules"
    FILL_SEATS = "fill"


@dataclass(frozen=True)
class Ticket:
    """A tap or an ephemeral command, which lets the bot send its maker one new message."""

    at: float
    tap: str = ""
    command: int = 0


@dataclass
class HandWish:
    """Where somebody wants their hand."""

    in_private: bool
    edition: int
    deal: int
    """The stamp of the deal during which it was asked for."""
    ticket: Ticket | None = None

    def good_ticket(self, now: float) -> Ticket | None:
        return (
            self.ticket if self.ticket and (self.in_private or now < self.ticket.at + TICKET_LASTS) else None
        )


@dataclass
class Seat:
    id: int
    """The owner's Telegram id. Computers count down from -1."""
    name: str
    level: str = "normal"
    """How a computer plays this seat, when one does."""
    app_language: str = ENGLISH
    chosen_language: str = ""
    presence: Presence = Presence.HERE
    missed: int = 0
    """Turns in a row, the first of them at `missing_since`."""
    missing_since: float = 0
    points: int = 0
    hand: HandWish | None = None
    holding: str = ""
    """A digest of the cards held, to notice when they change."""
    holding_since: int = 0
    picked: list[int] = field(default_factory=list)
    unfolded: bool = False
    hint: str = ""
    moved_at: int = 0
    ahead: str = ""
    """A move chosen before this seat's turn."""

    @property
    def is_computer(self) -> bool:
        return self.id < 0

    @property
    def is_taken(self) -> bool:
        """By a person, who may be away."""
        return not self.is_computer and self.presence is not Presence.GONE

    @property
    def plays_in_person(self) -> bool:
        return not self.is_computer and self.presence is Presence.HERE

    @property
    def language(self) -> str:
        return self.chosen_language or self.app_language

    @property
    def label(self) -> str:
        return f"{ROBOT} {self.name}" if self.is_computer else written(self.name)


@dataclass
class Setup:
    preset: str
    switches: dict[str, Setting] = field(default_factory=dict)


@dataclass(frozen=True)
class Deal:
    number: int
    stamp: int
    seed: str = field(repr=False)
    taps: tuple[str, ...]
    opening: Opening
    state: Any = field(repr=False)
    moves: tuple[str, ...] = field(default=(), repr=False)


@dataclass
class Turn:
    began: float
    waited: float = 0
    """Seconds that do not count, because the mover's hand could not be shown."""
    waiting_since: float | None = None
    mention_after: float | None = MENTION_AFTER
    """Seconds into the turn. None once it has been made."""
    mentioned: bool = False
    """The mention stands, until they answer."""


@dataclass(frozen=True)
class Pause:
    since: float
    by: str = ""
    """Who asked for it. A table that stopped by itself goes on at any player's tap."""
    deserted: bool = False


@dataclass
class Notice:
    """A message that stays in the chat, such as a result. It is kept until it has been shown."""

    stamp: int
    text: str
    deal: int = 0
    """The stamp of the deal whose result it is."""
    live: bool = False
    """It carries the buttons that lead on to the next deal."""
    notifies: bool = False
    edition: int = 0


@dataclass
class Wins:
    id: int
    label: str
    count: int


@dataclass
class Table:
    id: TableId
    chat: int
    """Where the table is now."""
    counter: int
    """Rises with each move, deal and sitting. Buttons are stamped with it."""
    seen: list[int] = field(default_factory=list)
    game_name: str = ""
    setups: dict[str, Setup] = field(default_factory=dict)
    pace: Pace = Pace.RELAXED
    hints: bool = False
    language: str = ""
    language_is_chosen: bool = False
    phase: Phase = Phase.IDLE
    sitting: int = 0
    """The stamp of this lobby and of the match that comes of it."""
    opened: float = 0
    active: float = 0
    """When somebody seated last did anything."""
    edition: int = 0
    menu: Menu = Menu.CLOSED
    opener: int = 0
    seats: list[Seat] = field(default_factory=list)
    joining: list[Seat] = field(default_factory=list)
    removed: list[int] = field(default_factory=list)
    """Who may not sit down again in this sitting."""
    replaced: list[Seat] = field(default_factory=list)
    """People who left this match, and whose seats newcomers have taken."""
    seed: str = field(default="", repr=False)
    """The next deal's secret, whose seal is on show."""
    taps: list[str] = field(default_factory=list)
    """To be mixed into it."""
    next_first: int = 0
    last_winner: int | None = None
    deal: Deal | None = None
    turn: Turn | None = None
    pause: Pause | None = None
    evening: list[Wins] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    picture: Podium | None = None
    unfiled: list[DealResult] = field(default_factory=list)
    calling: int = 0
    """The sitting to which those who sent /nextgame have yet to be called."""
    delivery: Delivery = field(default_factory=Delivery)

    @classmethod
    def new(cls, id: TableId, chat: int, now: float) -> "Table":
        # Counting on from the clock keeps the buttons of an expired table stale.
        pace = Pace.UNTIMED if is_private(chat) else Pace.RELAXED
        return cls(id, chat, counter=int(now // 60), game_name=next(iter(GAMES)), pace=pace)

    @property
    def is_private(self) -> bool:
        return is_private(self.chat)

    @property
    def in_match(self) -> bool:
        return self.phase in (Phase.PLAYING, Phase.BETWEEN_DEALS)

    @property
    def is_on(self) -> bool:
        """There is a lobby or a match."""
        return self.in_match or self.phase is Phase.LOBBY

    @property
    def game(self) -> AnyGame:
        return GAMES[self.game_name]

    def setup_of(self, game: AnyGame) -> Setup:
        return self.setups.get(game.name) or Setup(next(iter(game.presets)))

    def rules_of(self, game: AnyGame) -> Any:
        setup = self.setup_of(game)
        return replace(game.presets[setup.preset], **setup.switches)

    @property
    def rules(self) -> Any:
        return self.rules_of(self.game)

    @property
    def seat_counts(self) -> range:
        return self.game.seat_counts(self.rules)

    @property
    def labels(self) -> list[str]:
        return [seat.label for seat in self.seats]

    @property
    def host(self) -> Seat | None:
        """Whoever opened the lobby, or while they are not here, the first person who is."""
        people = [seat for seat in self.seats if seat.is_taken]
        return min(people, key=lambda seat: (not seat.plays_in_person, seat.id != self.opener), default=None)

    @property
    def mover(self) -> Seat | None:
        number = self.game.to_move(self.deal.state) if self.deal and self.phase is Phase.PLAYING else None
        return None if number is None else self.seats[number]

    @property
    def is_mentioning(self) -> bool:
        return bool(self.turn and self.turn.mentioned and not self.pause)

    @property
    def is_silenced(self) -> bool:
        """The bot has been muted or kicked, or its topic closed."""
        return not self.is_private and any(lane.shut for lane in self.delivery.lanes.values())

    @property
    def gives_hints(self) -> bool:
        return self.hints or sum(not seat.is_computer for seat in self.seats) == 1

    def copy(self) -> "Table":
        table: Table = _copied(self)
        return table

    def has_hand_open(self, seat: Seat) -> bool:
        """The one that was last asked for."""
        shown = self.delivery.shown.get(hand_slot(seat.id))
        return bool(seat.hand and shown and not shown.lost and shown.edition == seat.hand.edition)

    def seat_of(self, person: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.id == person and seat.is_taken), None)

    def is_joining(self, person: int) -> bool:
        return any(seat.id == person for seat in self.joining)

    def number_of(self, seat: Seat) -> int:
        return [other.id for other in self.seats].index(seat.id)

    def view(self, seat: Seat | None) -> Any:
        assert self.deal
        return self.game.view(self.deal.state, None if seat is None else self.number_of(seat))

    def stamp(self) -> int:
        self.counter += 1
        return self.counter


def _copied(value: Any) -> Any:
    """A deep copy that shares whatever is frozen, which `deepcopy` is slow to walk."""
    kind = type(value)
    if kind is list:
        return [_copied(item) for item in value]
    if kind is dict:
        return {key: _copied(item) for key, item in value.items()}
    # Of our dataclasses, only those that can change have no hash.
    if kind.__hash__ is None:
        return kind(**_copied(vars(value)))
    return value
