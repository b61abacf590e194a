"""What happened at a table as the result of an intent. Each front end puts these in its own words."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from bot.table.deal import Deal, MadeBy
from bot.table.state import Daily, FinalScore, Match, Seat, Wins, sole_winner


@dataclass(frozen=True)
class LobbyOpened:
    """A new lobby is open, for a new game or a rematch."""

    stamp: int


@dataclass(frozen=True)
class Seated:
    """Somebody sat down, or took back the seat that they had left."""

    person: int
    is_back: bool = False


@dataclass(frozen=True)
class SwitchesReset:
    """Choosing another preset undid the switches that the table had set."""


@dataclass(frozen=True)
class Removed:
    """The host or an admin took somebody off the table."""

    person: int
    name: str
    by: str
    """Empty if they were anonymous."""
    is_in_deal: bool = False
    is_endless: bool = False


@dataclass(frozen=True)
class Dealt:
    """The cards of a new deal are out."""

    deal: Deal
    daily: Daily | None = None


@dataclass(frozen=True)
class Moved:
    """A move was made for the seat with this id."""

    seat: int
    move: object
    by: MadeBy
    deal: Deal
    """As it stood just after the move."""


@dataclass(frozen=True)
class DealEnded:
    """A deal is over. This holds all that its result needs, however the table changes afterwards."""

    stamp: int
    match: Match = field(repr=False)
    seats: tuple[Seat, ...]
    final_places: tuple[int, ...] | None = None
    """By seat, if the match ends here too."""
    evening: tuple[Wins, ...] = ()
    next_seal: str = ""

    @property
    def players(self) -> list[Seat]:
        return [self.seats[number] for number in self.match.seat_map]

    @property
    def is_whole_match(self) -> bool:
        """Whether this one deal was the match, so that there are no totals to speak of."""
        deal = self.match.deal
        is_plain = deal.game.match_rules(deal.state.rules).takes_newcomers
        return self.final_places is not None and deal.number == 1 and is_plain

    @property
    def places(self) -> Sequence[int]:
        """By player of the deal. In a match of one deal they are the match's, where a leaver is last."""
        if self.final_places and self.is_whole_match:
            return [self.final_places[seat] for seat in self.match.seat_map]
        return self.match.deal.game.places(self.match.deal.state)

    @property
    def winner(self) -> Seat | None:
        """Of the match. Nobody wins it if first place is shared."""
        return sole_winner(self.seats, self.final_places or ())


@dataclass(frozen=True)
class MatchFinished:
    """An endless match has been brought to its end."""

    stamp: int
    final: FinalScore
    evening: tuple[Wins, ...]
    next_seal: str


@dataclass(frozen=True)
class SeatsReady:
    """People who were waiting have a seat, or will at the next deal. These are their ids and names."""

    names: dict[int, str]


@dataclass(frozen=True)
class MatchAbandoned:
    """A match was given up before its end."""

    stamp: int
    match: Match = field(repr=False)
    seats: tuple[Seat, ...]


@dataclass(frozen=True)
class GameEnded:
    """Somebody closed the lobby, or stopped the match."""

    name: str
    """Empty if they were anonymous."""
    by_admin: bool
    seats: tuple[Seat, ...]
    """With what each had won or lost."""
    counts_against: bool = False
    """Whether the seats' points are spoken of as points against them, as in a pool."""


@dataclass(frozen=True)
class EveryoneLeft:
    """The last person walked out of a match."""


@dataclass(frozen=True)
class LeftIdle:
    """A first deal, or a lobby by link, was closed because nobody came back to it."""


@dataclass(frozen=True)
class TableCleared:
    """The table has no seats and no game any more."""


@dataclass(frozen=True)
class Forgotten:
    """Somebody asked to be erased."""

    person: int
    is_playing: bool = False
    """They keep a seat in the lobby or match that is on."""


Event: TypeAlias = (
    LobbyOpened
    | Seated
    | SwitchesReset
    | Removed
    | Dealt
    | Moved
    | DealEnded
    | MatchFinished
    | SeatsReady
    | MatchAbandoned
    | GameEnded
    | EveryoneLeft
    | LeftIdle
    | TableCleared
    | Forgotten
)
