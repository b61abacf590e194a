"""The values that make up a table: its lobby, seats, match, next deal and clock."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import field

from bot.structs import Frozen, Mutable, Secret
from bot.table.choices import ENDLESS, Choices, GroupSettings, Pace
from bot.table.deal import Deal
from bot.table.kinds import AnyKind, Endless, Fixed
from bot.table.sheet import Sheet
from bot.table.venues import AnyVenue, Group
from engine import GAMES
from engine.game import AnyGame, MatchRules, Menu, SeatView, Setting, Step, places_by

USUAL_SEATS = 4
USUAL_LEVEL = "normal"
REMIND_AFTER = 20


class Phase(StrEnum):
    """How far a table has got, from having no game to having finished a match."""

    IDLE = "idle"
    LOBBY = "lobby"
    PLAYING = "playing"
    BETWEEN_DEALS = "between deals"
    OVER = "over"


class Presence(StrEnum):
    """Whether a seat's owner is playing it. A computer plays for whoever is away or gone."""

    HERE = "here"
    AWAY = "away"
    GONE = "gone"


class Seat(Mutable):
    """A place at the table, held by a person or a computer."""

    id: int
    """The owner's. People's are positive, computers count down from -1, and 0 has asked to be forgotten."""
    name: str
    level: str = USUAL_LEVEL
    """How a computer plays this seat, when one does."""
    presence: Presence = Presence.HERE
    missed: int = 0
    """How many turns in a row ran out, the first of them at `missing_since`."""
    missing_since: float = 0
    active: int = 0
    """When its owner last did anything here."""
    points: int = 0
    moved_at: int = 0
    """The version of this seat's last move, or of the deal."""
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


class Lobby(Mutable):
    """Who opened the table, and who is waiting or barred. It lasts through the match that it leads to."""

    version: int = 0
    opened: float = 0
    opener: int = 0
    waiting_list: list[Seat] = []
    removed: list[int] = []
    """People who may not sit down again."""


class Match(Mutable):
    """A run of deals with one set of rules and running totals."""

    deal: Deal
    """The deal in play, or the last one played."""
    seat_map: tuple[int, ...]
    """For each player of that deal, the number of their seat. The other seats sit it out."""
    replaced: list[Seat] = []
    """Those who have played in this match and hold no seat now, with their totals."""
    places: tuple[int, ...] = ()
    """By seat, once the match is over."""
    kind: AnyKind = Fixed()
    agreed: list[int] = []
    """Who would end it on its present totals."""

    def player_at(self, seat: int) -> int | None:
        return self.seat_map.index(seat) if seat in self.seat_map else None


class NextDeal(Secret, Mutable):
    """What the next deal will be shuffled with, and who will start it."""

    seed: str = ""
    """Secret. Only its seal is shown."""
    taps: list[str] = []
    """Ids of people's taps, which are mixed into the seed."""
    first: int = 0
    last_winner: int | None = None
    """That seat's id."""


class Turn(Mutable):
    """The timing of the turn in progress."""

    began: float
    waited: float = 0
    """Seconds that do not count, because the mover's hand could not be shown."""
    waiting_since: float | None = None
    remind_after: float | None = REMIND_AFTER
    """Seconds into the turn. None once the mover has been reminded."""
    reminded: bool = False
    """The reminder stands, until they answer."""
    was_topped_up: bool = False
    """It was resumed with only seconds left, and given a few more."""


class Pause(Frozen):
    """A stop in play, during which no time runs out."""

    since: float
    by: str = ""
    """The name of whoever asked for it. A table that stopped by itself goes on when any player acts."""
    deserted: bool = False


class Clock(Mutable):
    """The stored times from which all of a table's deadlines follow."""

    active: float = 0
    """When somebody seated last did anything."""
    deal_ended: float = 0
    limited_until: int = 0
    """The end of the monthly limit that last held up a deal that was to follow by itself."""
    warned: float = 0
    """When the players were told that their idle match is about to be forgotten."""
    turn: Turn | None = None
    pause: Pause | None = None


class Wins(Frozen):
    """How many matches one player has won this evening."""

    id: int
    name: str
    count: int


class FinalScore(Frozen):
    """How an endless match, or a knock-out that was ended by agreement, stood when the table stopped."""

    game: str
    preset: str
    deals: int
    seats: tuple[Seat, ...]
    """All who played any deal of it, best first. Leaving early costs no place."""
    ended_by: str | None = None
    """A name, which is empty for somebody anonymous. None if the table was left idle."""
    agreed_places: tuple[int, ...] = ()
    """Of a knock-out, where whoever is out or has left comes below those still in."""

    @property
    def places(self) -> tuple[int, ...]:
        return self.agreed_places or places_by([seat.points for seat in self.seats])

    def total_of(self, seat: Seat) -> int:
        """As players speak of it: a knock-out's points count against them."""
        return -seat.points if self.agreed_places else seat.points

    @property
    def winner(self) -> Seat | None:
        return sole_winner(self.seats, self.places)


class Table(Mutable):
    """A card table, with all that any front end needs to show it."""

    version: int
    """Rises with each lobby, deal, move and result. Each of those keeps the version that it began at."""
    choices: Choices
    venue: AnyVenue = Group()
    settings: GroupSettings = field(default_factory=GroupSettings)
    auto_passers: dict[int, str] = {}
    """Who has asked this evening to be passed for when they cannot play, and in which game."""
    phase: Phase = Phase.IDLE
    lobby: Lobby = field(default_factory=Lobby)
    seats: list[Seat] = []
    match: Match | None = None
    next_deal: NextDeal = field(default_factory=NextDeal)
    clock: Clock = field(default_factory=Clock)
    evening: list[Wins] = []
    sheets: list[Sheet] = []
    """The evening's scores for each preset. The one played last is last."""
    final: FinalScore | None = None
    """It takes the place of an endless match that is over."""
    to_forget: list[int] = []
    """People who sent /forget while they were playing here."""
    last_daily: int = 0
    """The last day whose deal was dealt here."""

    @classmethod
    def new(cls, version: int, venue: AnyVenue) -> "Table":
        return cls(version, Choices(next(iter(GAMES)), pace=venue.usual_pace), venue)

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
    def kind(self) -> AnyKind:
        """That of the match, or with none, of the match that the table's choices would start."""
        if self.match:
            return self.match.kind
        return Endless() if self.choices.is_endless(self.game) else Fixed()

    @property
    def step(self) -> Step | None:
        """The move that a scripted match goes on with."""
        return self.kind.step(len(self.deal.history)) if self.deal and self.mover else None

    @property
    def pace(self) -> Pace:
        return Pace.UNTIMED if self.match and self.match.kind.is_set_deal else self.choices.pace

    @property
    def is_slow(self) -> bool:
        """Whether a turn lasts a day, so that nobody is expected to be watching."""
        return self.pace is Pace.SLOW

    @property
    def game(self) -> AnyGame:
        """That of the match, which for a lesson or the deal of the day is not the table's own choice."""
        played = self.deal.game_name if self.deal else self.final and self.final.game
        return GAMES[played or self.choices.game]

    @property
    def preset(self) -> str:
        return (self.deal or self.final or self.choices.setup_of(self.game)).preset

    @property
    def stage(self) -> int:
        """The version at which this lobby, deal or result began."""
        return self.deal.version if self.deal and self.phase is Phase.PLAYING else self.version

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
        return Menu({**menu.switches, length: (*menu.switches[length], ENDLESS)}, menu.length, menu.prices)

    def setting(self, switch: str) -> Setting:
        """The value of one of the menu's switches."""
        value: Setting = getattr(self.rules, switch)
        return ENDLESS if self.kind.runs_until_stopped and ENDLESS in self.menu.switches[switch] else value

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

        Outside a group there are no admins, so the table stays its opener's while they wait for a seat.
        """
        if self.venue.runs_itself:
            return None
        people = (
            [seat for seat in self.seats if seat.is_taken] if self.venue.belongs_to_group else self.people
        )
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
        return [seat for seat in (*self.seats, *self.lobby.waiting_list) if seat.is_taken]

    @property
    def mover(self) -> Seat | None:
        if not self.match or self.phase is not Phase.PLAYING:
            return None
        player = self.game.to_move(self.match.deal.state)
        return None if player is None else self.seats[self.match.seat_map[player]]

    def level_for(self, seat: Seat) -> str:
        """The level that the table has chosen for this computer, or the nearest that its rules have."""
        level, levels = self.choices.levels.get(seat.id, seat.level), self.game.levels_for(self.rules)
        return level if level in levels else levels[-1]

    def level_after(self, level: str) -> str:
        """The next that a tap on a computer steps to."""
        levels = self.game.levels_for(self.rules)
        return levels[(levels.index(level) + 1) % len(levels)]

    @property
    def gives_hints(self) -> bool:
        if self.kind.is_set_deal:  # a hint is `hard`'s move, which is the one to beat
            return False
        is_wanted = self.choices.hints or sum(not seat.is_computer for seat in self.seats) == 1
        return is_wanted and self.game.coach is not None

    @property
    def has_review(self) -> bool:
        return self.kind.counts and self.game.coach is not None

    def seat_of(self, person: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.id == person and seat.is_taken), None)

    def has_person(self, person: int) -> bool:
        return any(seat.id == person for seat in self.people)

    def is_joining(self, person: int) -> bool:
        return any(seat.id == person for seat in self.lobby.waiting_list)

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

    def next_version(self) -> int:
        self.version += 1
        return self.version


def sole_winner(seats: Sequence[Seat], places: Sequence[int]) -> Seat | None:
    return seats[places.index(1)] if places.count(1) == 1 else None
