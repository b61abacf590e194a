"""A group's standings in every game, called its book.

It is stored as one item, so a result counts whole or not at all.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta, timezone

from bot.standings.results import DealRecord, DealResult, Participant
from bot.table.names import COMPUTERS, FORGOTTEN
from bot.table.state import Seat
from engine.game import Feats

MOST_MEMBERS = 1000
"""To stay within an item's size. Whoever was seen longest ago makes room."""
MOST_WAITING = 150
"""People who may wait for a call to the next game."""
_MU, _SIGMA = 25.0, 25 / 3


@dataclass
class Tally:
    """One person's results and rating over some of their matches of one game."""

    played: int = 0
    won: int = 0
    streak: int = 0
    feats: Feats = field(default_factory=Feats)
    mu: float = _MU
    sigma: float = _SIGMA

    @property
    def rating(self) -> int:
        """The skill that the player has shown beyond doubt, from 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


@dataclass
class Career:
    """One person's tallies in one game: against people, ever and this month, and against computers."""

    all_time: Tally = field(default_factory=Tally)
    this_month: Tally = field(default_factory=Tally)
    alone: Tally = field(default_factory=Tally)


@dataclass
class Member:
    """One person's entry in a group's standings."""

    id: int
    number: int
    """What records call this person, so that forgetting them here unnames those too."""
    name: str
    games: dict[str, Career] = field(default_factory=dict)
    is_waiting: bool = False
    called_to: str = ""
    """The lobby that ended their wait."""
    has_left: bool = False
    """They are no longer in the group, which is therefore not told of their deals of the day."""


@dataclass(frozen=True)
class LastFiled:
    """Identifies the latest result that a table has filed."""

    stamp: int
    at: float


@dataclass
class Book:
    """All of a group's standings, and who there wants to be called to the next game."""

    members: list[Member] = field(default_factory=list)
    numbers_used: int = 0
    month: str = ""
    filed: dict[str, LastFiled] = field(default_factory=dict)
    """For each topic, the last result counted. A table files its results in order."""

    def find(self, person: int) -> Member | None:
        return next((member for member in self.members if member.id == person), None)

    def enrol(self, person: int, name: str) -> Member:
        if not (member := self.find(person)):
            self.numbers_used += 1
            member = Member(person, self.numbers_used, name)
        member.name = name
        self.members = [*(other for other in self.members if other is not member), member][-MOST_MEMBERS:]
        return member

    def forget(self, person: int) -> None:
        self.members = [member for member in self.members if member.id != person]

    def numbered(self, number: int) -> Member | None:
        return next((member for member in self.members if member.number == number), None)

    def seats_of(self, record: DealRecord) -> list[Seat]:
        """The players of a filed deal. Whoever is no longer in the book has no id and no name."""
        seats = {member.number: Seat(member.id, member.name) for member in self.members}
        seats |= {-number: Seat(-number, name) for number, name in enumerate(COMPUTERS, 1)}
        return [seats.get(number, Seat(0, FORGOTTEN)) for number in record.seats]

    def take_off(self, number: int) -> Member | None:
        """By number, so that an old button cannot erase what they have played since."""
        if member := self.numbered(number):
            self.forget(member.id)
        return member

    def wait(self, person: int, name: str) -> bool:
        """Put somebody down to be called to the next game, unless the list is full."""
        has_room = sum(member.is_waiting and member.id != person for member in self.members) < MOST_WAITING
        if has_room:
            self.enrol(person, name).is_waiting = True
        return has_room

    def note_left(self, person: int) -> None:
        if member := self.find(person):
            member.is_waiting, member.has_left = False, True

    def note_present(self, person: int, name: str) -> None:
        self.enrol(person, name).has_left = False

    def call_to(self, lobby: str) -> list[Member]:
        """Asked again about the same lobby, it gives the same people."""
        for member in self.members:
            if member.is_waiting:
                member.is_waiting, member.called_to = False, lobby
        return [member for member in self.members if member.called_to == lobby]

    def count(self, topic: int, result: DealResult, utc_offset: int = 0) -> None:
        last = self.filed.get(str(topic))
        # A table that has expired counts its stamps afresh, so a low one may yet be new.
        if last and result.stamp <= last.stamp and result.at <= last.at:
            return
        self.filed[str(topic)] = LastFiled(result.stamp, result.at)
        month, parts = month_of(result.at, utc_offset), result.people
        self._turn_to(month)
        members = [self.enrol(part.id, part.name) if part.id else Member(0, 0, "") for part in parts]
        careers = [member.games.setdefault(result.game, Career()) for member in members]
        if len(parts) < 2:
            _add([career.alone for career in careers], parts)
            return
        _add([career.all_time for career in careers], parts)
        if month == self.month:
            _add([career.this_month for career in careers], parts)

    def _turn_to(self, month: str) -> None:
        if month > self.month:
            self.month = month
            for member in self.members:
                for career in member.games.values():
                    career.this_month = Tally()


def local_time(time: float, utc_offset: int) -> datetime:
    return datetime.fromtimestamp(time, timezone(timedelta(minutes=utc_offset)))


def month_of(time: float, utc_offset: int) -> str:
    return f"{local_time(time, utc_offset):%Y-%m}"


def together(one: Feats, other: Feats) -> Feats:
    best = max(one, other, key=lambda feats: (bool(feats.cards) or feats.points is not None, feats.merit))
    return replace(best, bombs=one.bombs + other.bombs)


def _add(tallies: Sequence[Tally], parts: Sequence[Participant]) -> None:
    for tally, part in zip(tallies, parts, strict=True):
        tally.feats = together(tally.feats, part.feats)
        if part.place is not None:
            tally.played += 1
            tally.won += part.won
            tally.streak = tally.streak + 1 if part.won else 0
    places = [part.place for part in parts if part.place is not None]
    if len(places) > 1:
        _rate(tallies, places)


def _rate(tallies: Sequence[Tally], places: Sequence[int]) -> None:
    """Weng and Lin's Bayesian rating, in its Plackett-Luce form.

    The library can rate a shared place below a worse one, so each player gets the mean of the places shared.
    """
    from openskill.models import PlackettLuce  # only a match's end pays for the import

    model = PlackettLuce(mu=_MU, sigma=_SIGMA)
    ranked = sorted(range(len(places)), key=places.__getitem__)
    before = [(tally.mu, tally.sigma) for tally in tallies]
    for player, tally in enumerate(tallies):
        others, outcomes = [other for other in ranked if other != player], []
        for at in (at for at, other in enumerate(ranked) if places[other] == places[player]):
            order = [*others[:at], player, *others[at:]]
            outcomes += model.rate([[model.rating(*before[each])] for each in order])[at]
        tally.mu = round(sum(rated.mu for rated in outcomes) / len(outcomes), 4)
        tally.sigma = round(sum(rated.sigma for rated in outcomes) / len(outcomes), 4)
