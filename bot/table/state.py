"""The values that make up a table: its choices, lobby, seats, match, next deal and clock."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, TypeVar

from bot.table.deal import Deal
from bot.table.sheet import Sheet
from engine import GAMES
from engine.game import AnyGame, Menu, SeatView, Setting, Step, places_by
from engine.match import MatchRules
from engine.options import with_options

T = TypeVar("T")

USUAL_SEATS = 4
REMIND_AFTER = 20
ENDLESS = "endless"
"""As the length of a match: deal after deal, until the table stops."""
USUALLY_ENDLESS = ("tienlen", "points")


class Phase(StrEnum):
    """How far a table has got, from having no game to having finished a match."""

    IDLE = "idle"
    LOBBY = "lobby"
    PLAYING = "playing"
    BETWEEN_DEALS = "between deals"
    OVER = "over"


class Pace(StrEnum):
    """How long a turn may take."""

    RELAXED = "relaxed"
    FAST = "fast"
    BLITZ = "blitz"
    UNTIMED = "untimed"


class Link(StrEnum):
    """Whether the link to a table with no group lets anybody in."""

    OPEN = "open"
    CLOSED = "closed"


class Presence(StrEnum):
    """Whether a seat's owner is playing it. A computer plays for whoever is away or gone."""

    HERE = "here"
    AWAY = "away"
    GONE = "gone"


@dataclass
class Seat:
    """A place at the table, held by a person or a computer."""

    id: int
    """The owner's. People's are positive, computers count down from -1, and 0 has asked to be forgotten."""
    name: str
    level: str = "normal"
    """How a computer plays this seat, when one does."""
    presence: Presence = Presence.HERE
    missed: int = 0
    """How many turns in a row ran out, the first of them at `missing_since`."""
    missing_since: float = 0
    points: int = 0
    moved_at: int = 0
    """The stamp of this seat's last move, or of the deal."""
    ahead: str = ""
    """A move chosen before this seat's turn."""
    lasted: int = 0
    """The number of the last deal of this match that this seat played."""
    rejoined_after: int = 0
    """The number of the deal after which it came back into a knock-out match, if it has."""
    left_when_out: bool = False
    """They had nothing more to play in the match, so leaving cost them no place."""
    full_name: str = ""
    """Only if `name` is not all of it."""
    is_called: bool = False
    """They are on the waiting list, and have been told that their seat is ready."""

    @property
    def is_computer(self) -> bool:
        return self.id < 0

    @property
    def has_left(self) -> bool:
        return self.presence is Presence.GONE

    @property
    def has_forfeited(self) -> bool:
        return self.has_left and not self.left_when_out

    @property
    def is_taken(self) -> bool:
        """Whether a person holds this seat, even if they are away."""
        return not self.is_computer and not self.has_left

    @property
    def plays_in_person(self) -> bool:
        return not self.is_computer and self.presence is Presence.HERE


@dataclass
class Setup:
    """A table's rules for one game: a preset, and the switches that it has set."""

    preset: str
    switches: dict[str, Setting] = field(default_factory=dict)
    is_endless: bool | None = None
    """None until the table chooses a length."""


@dataclass
class Choices:
    """What a table has chosen in its lobbies. It is remembered from one match to the next."""

    game: str
    setups: dict[str, Setup] = field(default_factory=dict)
    pace: Pace = Pace.RELAXED
    hints: bool = False
    house_rules: dict[str, dict[str, int]] = field(default_factory=dict)
    """The prices that the table has changed, for each game and preset, as in `ramee pool101`."""

    rotates: bool = False
    """Whoever comes last gives up their seat when somebody is waiting."""

    def setup_of(self, game: AnyGame) -> Setup:
        """After a rollback, a setup may name what this release lacks. It then gives way to the default."""
        setup = self.setups.get(game.name)
        if setup and setup.preset in game.presets and setup.switches.keys() <= game.switches.keys():
            return setup
        return Setup(next(iter(game.presets)))

    def preset_key(self, game: AnyGame) -> str:
        return f"{game.name} {self.setup_of(game).preset}"

    def rules_of(self, game: AnyGame) -> object:
        setup = self.setup_of(game)
        preset, prices = game.presets[setup.preset], self.house_rules.get(self.preset_key(game), {})
        prices = {name: value for name, value in prices.items() if name in game.menu(preset).prices}
        return game.load_rules(with_options(game.dump_rules(preset), {**setup.switches, **prices}))


@dataclass
class GroupSettings:
    """A group's settings. Each of its tables keeps a copy, so that no move has to look them up."""

    only_admins_open: bool = False
    language: str = ""
    """Empty for that of whoever opens a table."""
    game: str = "thirteen"
    """The command that /play stands for."""
    pace: Pace | None = None
    """At which a new table starts. None for whatever it played last."""
    has_picture: bool = True
    utc_offset: int = 0
    """Minutes east of UTC, for the end of the standings' month."""


@dataclass
class Lobby:
    """Who opened the table, and who is waiting or barred. It lasts through the match that it leads to."""

    stamp: int = 0
    opened: float = 0
    opener: int = 0
    joining: list[Seat] = field(default_factory=list)
    """The waiting list, in order."""
    removed: list[int] = field(default_factory=list)
    """People who may not sit down again."""


@dataclass(frozen=True)
class Finish:
    """How one seat ended a deal."""

    place: int
    points: int


@dataclass(frozen=True)
class Daily:
    """One person's go at the deal of the day."""

    day: int
    """Counted in UTC from 1970."""
    streak: int
    """The days in a row that they have played, once they have finished this one."""
    par: Finish
    """How the `hard` computer does in their seat."""


@dataclass(frozen=True)
class DailyResult:
    """How far one person has got with a deal of the day."""

    daily: Daily
    finish: Finish | None = None
    """None while they play, and if they gave up."""


@dataclass
class Match:
    """A run of deals with one set of rules and running totals."""

    deal: Deal
    """The deal in play, or the last one played."""
    seat_map: tuple[int, ...]
    """For each player of that deal, the number of their seat. The other seats sit it out."""
    replaced: list[Seat] = field(default_factory=list)
    """Those who have played in this match and hold no seat now, with their totals."""
    places: tuple[int, ...] = ()
    """By seat, once the match is over."""
    is_endless: bool = False
    lesson: tuple[Step, ...] = ()
    """Every move of the deal, if it is a lesson."""
    daily: Daily | None = None

    def player_at(self, seat: int) -> int | None:
        return self.seat_map.index(seat) if seat in self.seat_map else None


@dataclass
class NextDeal:
    """What the next deal will be shuffled with, and who will start it."""

    seed: str = field(default="", repr=False)
    """Secret. Only its seal is shown."""
    taps: list[str] = field(default_factory=list)
    """Ids of people's taps, which are mixed into the seed."""
    first: int = 0
    last_winner: int | None = None
    """That seat's id."""


@dataclass
class Turn:
    """The timing of the turn in progress."""

    began: float
    waited: float = 0
    """Seconds that do not count, because the mover's hand could not be shown."""
    waiting_since: float | None = None
    remind_after: float | None = REMIND_AFTER
    """Seconds into the turn. None once the mover has been reminded."""
    reminded: bool = False
    """The reminder stands, until they answer."""


@dataclass(frozen=True)
class Pause:
    """A stop in play, during which no time runs out."""

    since: float
    by: str = ""
    """The name of whoever asked for it. A table that stopped by itself goes on when any player acts."""
    deserted: bool = False


@dataclass
class Clock:
    """The stored times from which all of a table's deadlines follow."""

    active: float = 0
    """When somebody seated last did anything."""
    deal_ended: float = 0
    turn: Turn | None = None
    pause: Pause | None = None


@dataclass(frozen=True)
class Wins:
    """How many matches one player has won this evening."""

    id: int
    name: str
    count: int


@dataclass(frozen=True)
class FinalScore:
    """How an endless match stood when the table stopped."""

    game: str
    preset: str
    deals: int
    seats: tuple[Seat, ...]
    """All who played any deal of it, best first. Leaving early costs no place."""
    ended_by: str | None = None
    """A name, which is empty for somebody anonymous. None if the table was left idle."""

    @property
    def places(self) -> tuple[int, ...]:
        return places_by([seat.points for seat in self.seats])

    @property
    def winner(self) -> Seat | None:
        return sole_winner(self.seats, self.places)


@dataclass
class Table:
    """A card table, with all that any front end needs to show it."""

    counter: int
    """Rises with each lobby, deal, move and result. Its value at one of those is that thing's stamp."""
    choices: Choices
    is_solo: bool = False
    """Only one person can ever sit here, so computers fill the seats and nobody is reminded."""
    link: Link | None = None
    """Only a table that belongs to no chat has one."""
    settings: GroupSettings = field(default_factory=GroupSettings)
    auto_passers: dict[int, str] = field(default_factory=dict)
    """Who has asked this evening to be passed for when they cannot play, and in which game."""
    phase: Phase = Phase.IDLE
    lobby: Lobby = field(default_factory=Lobby)
    seats: list[Seat] = field(default_factory=list)
    match: Match | None = None
    next_deal: NextDeal = field(default_factory=NextDeal)
    clock: Clock = field(default_factory=Clock)
    evening: list[Wins] = field(default_factory=list)
    sheets: list[Sheet] = field(default_factory=list)
    """The evening's scores for each preset. The one played last is last."""
    final: FinalScore | None = None
    """It takes the place of an endless match that is over."""
    last_daily: int = 0
    """The last day whose deal was dealt here."""

    @classmethod
    def new(cls, counter: int, is_solo: bool = False) -> "Table":
        choices = Choices(next(iter(GAMES)), pace=Pace.UNTIMED if is_solo else Pace.RELAXED)
        return cls(counter, choices, is_solo)

    @property
    def in_match(self) -> bool:
        return self.phase in (Phase.PLAYING, Phase.BETWEEN_DEALS)

    @property
    def is_on(self) -> bool:
        """Whether there is a lobby or a match."""
        return self.in_match or self.phase is Phase.LOBBY

    @property
    def deal(self) -> Deal | None:
        return self.match.deal if self.match else None

    @property
    def lesson(self) -> tuple[Step, ...]:
        return self.match.lesson if self.match else ()

    @property
    def step(self) -> Step | None:
        """The move that a lesson goes on with."""
        return self.lesson[len(self.deal.history)] if self.lesson and self.deal and self.mover else None

    @property
    def daily(self) -> Daily | None:
        return self.match.daily if self.match else None

    @property
    def pace(self) -> Pace:
        return Pace.UNTIMED if self.lesson or self.daily else self.choices.pace

    @property
    def game(self) -> AnyGame:
        return GAMES[self.choices.game]

    @property
    def rules(self) -> object:
        """The rules in force: a match keeps those of its first deal."""
        return self.match.deal.state.rules if self.match else self.choices.rules_of(self.game)

    @property
    def menu(self) -> Menu:
        """The game's, with one more length for a match that newcomers can join."""
        menu = self.game.menu(self.rules)
        if not (menu.length and self.match_rules.takes_newcomers):
            return menu
        length = menu.length[0]
        return replace(menu, switches={**menu.switches, length: (*menu.switches[length], ENDLESS)})

    def setting(self, switch: str) -> Setting:
        """The value of one of the menu's switches."""
        value: Setting = getattr(self.rules, switch)
        return ENDLESS if self.is_endless and ENDLESS in self.menu.switches[switch] else value

    @property
    def is_endless(self) -> bool:
        if self.match:
            return self.match.is_endless
        setup = self.choices.setup_of(self.game)
        if setup.is_endless is not None or setup.preset not in USUALLY_ENDLESS:
            return bool(setup.is_endless)
        length = self.game.menu(self.rules).length
        return bool(length and length[0] not in setup.switches)

    @property
    def match_rules(self) -> MatchRules:
        return self.game.match_rules(self.rules)

    @property
    def seat_counts(self) -> range:
        return self.game.seat_counts(self.rules)

    @property
    def is_full(self) -> bool:
        return len(self.seats) >= self.seat_counts[-1]

    @property
    def usual_size(self) -> int:
        """The number of seats that computers fill a table up to."""
        counts = self.seat_counts
        return min(max(USUAL_SEATS, counts[0]), counts[-1])

    @property
    def host(self) -> Seat | None:
        """Whoever opened the lobby, or while they are not here, the first person who is.

        A table by link has no admins, so it stays its opener's while they wait for a seat.
        """
        people = self.people if self.link else [seat for seat in self.seats if seat.is_taken]
        opener = self.lobby.opener
        return min(people, key=lambda seat: (not seat.plays_in_person, seat.id != opener), default=None)

    @property
    def players(self) -> list[Seat]:
        """The seats that were dealt in, in the order that the deal and its views number them."""
        return [self.seats[number] for number in self.match.seat_map] if self.match else []

    @property
    def still_in(self) -> list[Seat]:
        """The seats that are playing this deal, or once it is over, those that would play the next."""
        if not self.deal or self.phase is Phase.PLAYING:
            return self.players
        totals = [seat.points for seat in self.seats]
        return [self.seats[number] for number in self.match_rules.seats_in(totals, self.deal.number)]

    @property
    def people(self) -> list[Seat]:
        """Everybody who holds a seat or is waiting for one."""
        return [seat for seat in (*self.seats, *self.lobby.joining) if seat.is_taken]

    @property
    def mover(self) -> Seat | None:
        if not self.match or self.phase is not Phase.PLAYING:
            return None
        player = self.game.to_move(self.match.deal.state)
        return None if player is None else self.seats[self.match.seat_map[player]]

    def level_after(self, level: str) -> str:
        """The next that a tap on a computer steps to."""
        levels = list(self.game.computers)
        return levels[(levels.index(level) + 1) % len(levels)]

    @property
    def gives_hints(self) -> bool:
        if self.lesson or self.daily:  # a hint is `hard`'s move, which is the one to beat
            return False
        return self.choices.hints or sum(not seat.is_computer for seat in self.seats) == 1

    def seat_of(self, person: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.id == person and seat.is_taken), None)

    def is_joining(self, person: int) -> bool:
        return any(seat.id == person for seat in self.lobby.joining)

    def number_of(self, seat: Seat) -> int:
        # Everybody who has been forgotten has the id 0.
        return next(n for n, other in enumerate(self.seats) if other is seat or other.id == seat.id != 0)

    def player_of(self, seat: Seat) -> int | None:
        """That seat's number in the deal, if it was dealt in."""
        return self.match.player_at(self.number_of(seat)) if self.match else None

    def view(self, seat: Seat | None) -> SeatView:
        """What that seat may know of the deal. None, or a seat that sits it out, is an onlooker."""
        assert self.match
        return self.match.deal.view(None if seat is None else self.player_of(seat))

    def stamp(self) -> int:
        self.counter += 1
        return self.counter


def sole_winner(seats: Sequence[Seat], places: Sequence[int]) -> Seat | None:
    return seats[places.index(1)] if places.count(1) == 1 else None


def copied(value: T) -> T:
    """A deep copy of plain data that shares whatever is frozen, which `deepcopy` is slow to walk."""
    original: Any = value
    kind = type(original)
    if kind is list:
        original = [copied(item) for item in original]
    elif kind is dict:
        original = {key: copied(item) for key, item in original.items()}
    elif kind.__hash__ is None:  # of our dataclasses, only those that can change have no hash
        original = kind(**copied(vars(original)))
    copy: T = original
    return copy
