"""What the standings learn from a table's events: each person's part in a deal, and the deal's record."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.table.daily import DAY, finish_of
from bot.table.deal import MadeBy
from bot.table.events import DealEnded, Dealt, Event, Forgotten, MatchAbandoned, MatchFinished
from bot.table.state import Daily, DailyResult, Match, Seat
from engine.game import Feats, Json, Opening

MOST_UNFILED = 20


@dataclass(frozen=True)
class Participant:
    """One person's part in a finished deal."""

    id: int
    """0 if they have asked to be forgotten."""
    name: str
    feats: Feats = field(default_factory=Feats)
    place: int | None = None
    """For the rating, if the match ends here."""
    won: bool = False


@dataclass(frozen=True)
class DealRecord:
    """All that is needed to deal a finished deal again and replay it. It names nobody."""

    game: str
    preset: str
    rules: dict[str, Json]
    opening: Opening
    seed: str
    taps: tuple[str, ...]
    moves: tuple[str, ...]
    seats: tuple[int, ...]
    """At the table these are ids. Once filed, people are their numbers in the chat's book."""
    made_for: tuple[int, ...] = ()
    """The indexes of the moves that the clock or a computer made for a person."""
    secret_until: int = 0
    """The time until which others may be dealt the same cards."""


@dataclass(frozen=True)
class DealResult:
    """A finished deal, a stopped match or the start of a deal of the day, waiting to be filed."""

    stamp: int
    at: float
    game: str
    people: tuple[Participant, ...]
    record: DealRecord | None = field(default=None, repr=False)
    """None unless a deal was finished."""
    daily: DailyResult | None = None
    """For the profile of the person whose private chat this is."""

    def without(self, person: int) -> "DealResult":
        """Their place stays, as nobody's, so that the others are still counted as having played a person."""
        people = tuple(
            Participant(0, "", place=part.place) if part.id == person else part for part in self.people
        )
        seats = tuple(0 if seat == person else seat for seat in self.record.seats) if self.record else ()
        record = self.record and replace(self.record, seats=seats)
        return replace(self, people=people, record=record, daily=None)


def still_to_file(unfiled: Sequence[DealResult], event: Event, now: float) -> list[DealResult]:
    """The results that are waiting to be filed, once this event is taken into account."""
    match event:
        case Dealt(deal=deal, daily=Daily() as daily):
            begun = DealResult(deal.stamp, now, deal.game_name, (), daily=DailyResult(daily))
            return [*unfiled, begun][-MOST_UNFILED:]
        case DealEnded() if not event.match.lesson:
            return [*unfiled, _finished(event, now)][-MOST_UNFILED:]
        # A match that is stopped counts only if somebody has walked out of it: they come last.
        case MatchAbandoned(match=Match(is_endless=False)) if any(
            seat.has_forfeited for seat in _people(event.seats, event.match)
        ):
            people = _people(event.seats, event.match)
            parts = tuple(Participant(seat.id, seat.name, place=1 + seat.has_forfeited) for seat in people)
            return [*unfiled, DealResult(event.stamp, now, event.match.deal.game_name, parts)][-MOST_UNFILED:]
        case MatchFinished(final=final):
            parts = tuple(
                Participant(seat.id, seat.name, place=place, won=seat is final.winner)
                for seat, place in zip(final.seats, final.places, strict=True)
                if not seat.is_computer
            )
            return [*unfiled, DealResult(event.stamp, now, final.game, parts)][-MOST_UNFILED:]
        case Forgotten():
            return [result.without(event.person) for result in unfiled]
    return list(unfiled)


def _people(seats: Sequence[Seat], match: Match) -> list[Seat]:
    """Everybody who has sat in this match."""
    return [seat for seat in (*seats, *match.replaced) if not seat.is_computer]


def _finished(ended: DealEnded, now: float) -> DealResult:
    deal, final = ended.match.deal, ended.final_places
    game, view = deal.game, deal.view(None)

    def part(seat: Seat) -> Participant:
        if seat.has_forfeited:
            # Last, whatever the computer made of the seat.
            return Participant(seat.id, seat.name, place=len(ended.seats) + 1 if final else None)
        number = ended.seats.index(seat)
        player, place = ended.match.player_at(number), final[number] if final else None
        feats = Feats() if player is None else game.feats(view, player)
        return Participant(seat.id, seat.name, feats, place, won=seat is ended.winner)

    people = tuple(map(part, _people(ended.seats, ended.match)))
    daily = DailyResult(ended.match.daily, finish_of(deal)) if ended.match.daily else None
    return DealResult(deal.stamp, now, game.name, people, record_of(ended), daily)


def record_of(ended: DealEnded) -> DealRecord:
    deal, daily = ended.match.deal, ended.match.daily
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
        secret_until=(daily.day + 1) * DAY if daily else 0,
    )
