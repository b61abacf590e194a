"""What happened at a table as the result of an intent. Each front end puts these in its own words."""

from collections.abc import Sequence
from typing import TypeAlias

from bot.structs import Frozen
from bot.table.deal import Deal, MadeBy
from bot.table.kinds import AnyKind, Round
from bot.table.state import FinalScore, Match, Presence, Seat, Wins, sole_winner


class LobbyOpened(Frozen, tag=True):
    """A new lobby is open, for a new game or a rematch."""

    version: int


class Seated(Frozen, tag=True):
    """Somebody sat down, or took back the seat that they had left."""

    person: int
    is_back: bool = False


class Removed(Frozen, tag=True):
    """The host or an admin took somebody off the table."""

    person: int
    name: str
    by: str
    """Empty if they were anonymous."""
    is_in_deal: bool = False
    keeps_total: bool = False


class Dealt(Frozen, tag=True):
    """The cards of a new deal are out."""

    deal: Deal
    kind: AnyKind
    people: tuple[int, ...]


class Moved(Frozen, tag=True):
    """A move was made for the seat with this id."""

    seat: int
    move: object
    by: MadeBy
    deal: Deal
    """As it stood just after the move."""


class DealEnded(Frozen, tag=True):
    """A deal is over. This holds all that its result needs, however the table changes afterwards."""

    version: int
    match: Match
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

    @property
    def absent_winner(self) -> Seat | None:
        """The person for whom a computer has won a match of one deal, or a round. It is not counted."""
        if isinstance(self.match.kind, Round) and self.winner and self.winner.presence is Presence.AWAY:
            return self.winner
        is_absent = self.match.deal.number == 1 and self.winner in self.finished_by(MadeBy.COMPUTER)
        return self.winner if is_absent else None

    def finished_by(self, by: MadeBy) -> list[Seat]:
        """The people whose last move was made for them in this way."""
        return [self.seats[n] for n in self.match.deal.finished_by(by) if not self.seats[n].is_computer]


class Rejoined(Frozen, tag=True):
    """Somebody whom the last deal put out has come back into the match."""

    person: int


class MatchFinished(Frozen, tag=True):
    """An endless match has been brought to its end, or a knock-out has by agreement."""

    version: int
    final: FinalScore
    evening: tuple[Wins, ...]
    next_seal: str


class SeatsReady(Frozen, tag=True):
    """People who were waiting have a seat, or will at the next deal. These are their ids and names."""

    names: dict[int, str]


class WaitingListCalled(Frozen, tag=True):
    """A table has opened on another evening, so those who were waiting are told of it and not seated."""

    names: dict[int, str]


class AgreementRefused(Frozen, tag=True):
    """A knock-out goes on. These are the ids and names of those who had agreed to end it."""

    names: dict[int, str]


class MatchAbandoned(Frozen, tag=True):
    """A match was given up before its end."""

    version: int
    match: Match
    seats: tuple[Seat, ...]


class GameEnded(Frozen, tag=True):
    """Somebody closed the lobby, or stopped the match."""

    name: str
    """Empty if they were anonymous."""
    by_admin: bool
    seats: tuple[Seat, ...]
    """With what each had won or lost."""
    counts_against: bool = False
    """Whether the seats' points are spoken of as points against them, as in a pool."""
    had_waiting_list: bool = False


class EveryoneLeft(Frozen, tag=True):
    """The last person walked out of a match, or a group's lobby."""


class CalledOff(Frozen, tag=True):
    """The tournament that ran this table has been cancelled."""


class LeftIdle(Frozen, tag=True):
    """A first deal, or a lobby, was closed because nobody came back to it."""

    is_lobby: bool = False


class TableCleared(Frozen, tag=True):
    """The table has no seats and no game any more."""


class Forgotten(Frozen, tag=True):
    """Somebody has been erased from the table, as they asked."""

    person: int
    was_seated: bool = False
    """They asked some time ago, while they were playing here."""


Event: TypeAlias = (
    LobbyOpened
    | Seated
    | Removed
    | Dealt
    | Moved
    | DealEnded
    | Rejoined
    | MatchFinished
    | SeatsReady
    | WaitingListCalled
    | AgreementRefused
    | MatchAbandoned
    | GameEnded
    | EveryoneLeft
    | CalledOff
    | LeftIdle
    | TableCleared
    | Forgotten
)
