"""The events that are saved with a table until their subscribers have handled them."""

from collections.abc import Sequence
from typing import TypeAlias

from msgspec import field
from msgspec.structs import replace

from bot.structs import Frozen, Secret
from bot.table.deal import MadeBy
from bot.table.events import (
    DealEnded,
    Dealt,
    Event,
    Forgotten,
    LobbyOpened,
    MatchAbandoned,
    MatchFinished,
    Removed,
)
from bot.table.kinds import AnyKind, Endless, Finish, Fixed, finishes_of
from bot.table.state import Match, Seat, Table
from engine.game import Feats, Json, Opening


class Participant(Frozen):
    """One person's part in a finished deal."""

    id: int
    """0 if they have asked to be forgotten."""
    name: str
    feats: Feats = field(default_factory=Feats)
    place: int | None = None
    """For the rating, if the match ends here."""
    won: bool = False


class DealRecord(Secret, Frozen):
    """All that is needed to deal a finished deal again and replay it. It names nobody."""

    game: str
    preset: str
    rules: dict[str, Json]
    opening: Opening
    seed: str
    taps: tuple[str, ...]
    moves: tuple[str, ...]
    seats: tuple[int, ...]
    """At the table these are ids. Once saved, people are their numbers in the standings."""
    made_for: tuple[int, ...] = ()
    """The indexes of the moves that the clock or a computer made for a person."""
    secret_until: int = 0
    """The time until which others may be dealt the same cards."""


class DealStarted(Frozen, tag=True):
    """These people have been dealt their cards."""

    kind: AnyKind
    people: tuple[int, ...]
    game: str
    version: int
    at: float


class Result(Secret, Frozen, tag=True):
    """A deal or a match has ended, in a way that counts."""

    version: int
    at: float
    game: str
    people: tuple[Participant, ...]
    kind: AnyKind = Fixed()
    record: DealRecord | None = None
    """None unless a deal was finished."""
    finishes: tuple[Finish, ...] = ()
    """Of that deal, in the order of the record's seats."""
    final: tuple[Finish, ...] = ()
    """Of the match, by the table's seats, if that deal ended it."""
    absent: tuple[int, ...] = ()
    """The numbers of the seats that a computer was then playing."""


class TableChanged(Frozen, tag=True):
    """The table has other people or another game, or its match has begun or ended."""

    at: float


def outline(table: Table) -> tuple[object, ...]:
    """What a `TableChanged` is about."""
    seats = [(seat.id, seat.name, seat.has_left) for seat in table.seats]
    return table.is_on, table.in_match, table.choices.preset_key(table.game), seats


Published: TypeAlias = TableChanged | LobbyOpened | DealStarted | Result | Forgotten | Removed


class Pending(Frozen):
    """An event that one subscriber has yet to handle."""

    subscriber: str
    event: Published


def published(event: Event, now: float) -> Published | None:
    """What subscribers are told of something that happened at a table."""
    match event:
        case LobbyOpened() | Forgotten():
            return event
        case Removed():
            return replace(event, by="")
        case Dealt():
            return DealStarted(event.kind, event.people, event.deal.game_name, event.deal.version, now)
        case DealEnded() if event.match.kind.counts:
            return _finished(event, now)
        case MatchAbandoned(match=match) if not match.kind.runs_until_stopped:
            # It counts only if somebody has walked out of it: they come last.
            people = _people(event.seats, match)
            parts = tuple(Participant(seat.id, seat.name, place=1 + seat.has_forfeited) for seat in people)
            if any(seat.has_forfeited for seat in people):
                return Result(event.version, now, match.deal.game_name, parts)
        case MatchFinished(final=final):
            winner = final.winner
            parts = tuple(
                Participant(seat.id, seat.name, place=place, won=seat is winner)
                for seat, place in zip(final.seats, final.places, strict=True)
                if not seat.is_computer
            )
            return Result(event.version, now, final.game, parts, Endless())
    return None


def without(event: Published, person: int) -> Published:
    """Their place stays, as nobody's, so that the others are still counted as having played a person."""
    match event:
        case DealStarted():
            return replace(event, people=tuple(other for other in event.people if other != person))
        case Removed() if event.person == person:
            return replace(event, person=0, name="")
        case Result(record=record):
            people = (
                Participant(0, "", place=part.place) if part.id == person else part for part in event.people
            )
            if record:
                record = replace(record, seats=tuple(0 if seat == person else seat for seat in record.seats))
            return replace(event, people=tuple(people), record=record)
    return event


def _people(seats: Sequence[Seat], match: Match) -> list[Seat]:
    """Everybody who has sat in this match."""
    return [seat for seat in (*seats, *match.replaced) if not seat.is_computer]


def _finished(ended: DealEnded, now: float) -> Result:
    deal, final = ended.match.deal, ended.final_places
    game, view = deal.game, deal.view(None)

    def part(seat: Seat) -> Participant:
        if seat.has_forfeited:
            # Last, whatever the computer made of the seat.
            return Participant(seat.id, seat.name, place=len(ended.seats) + 1 if final else None)
        if seat is ended.absent_winner:
            return Participant(seat.id, seat.name)
        number = ended.seats.index(seat)
        player, place = ended.match.player_at(number), final[number] if final else None
        is_own = seat not in ended.finished_by(MadeBy.COMPUTER)
        feats = game.feats(view, player) if player is not None and is_own else Feats()
        return Participant(seat.id, seat.name, feats, place, won=seat is ended.winner)

    people = tuple(map(part, _people(ended.seats, ended.match)))
    kind, seats = ended.match.kind, ended.seats if final else ()
    totals = tuple(Finish(place, seat.points) for place, seat in zip(final or (), seats, strict=True))
    absent = tuple(number for number, seat in enumerate(seats) if not seat.plays_in_person)
    return Result(
        deal.version, now, game.name, people, kind, record_of(ended), finishes_of(deal), totals, absent
    )


def record_of(ended: DealEnded) -> DealRecord:
    deal = ended.match.deal
    return DealRecord(
        deal.game_name,
        deal.preset,
        deal.game.dump_rules(deal.state.rules),
        deal.opening,
        deal.seed,
        deal.taps,
        deal.moves,
        seats=tuple(seat.id for seat in ended.players),
        made_for=tuple(
            index
            for index, played in enumerate(deal.history)
            if played.by in (MadeBy.CLOCK, MadeBy.COMPUTER) and not ended.seats[played.seat].is_computer
        ),
        secret_until=ended.match.kind.secret_until,
    )
