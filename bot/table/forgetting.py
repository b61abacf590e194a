"""Erases a person from a table, when they ask to be forgotten."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.table.events import Forgotten
from bot.table.intents import Draft, Intent
from bot.table.names import FORGOTTEN
from bot.table.state import FinalScore, Presence, Seat, Table


def without_person(seats: Iterable[Seat], person: int) -> list[Seat]:
    """Their seat stays, with no id or name, since the others' places and points depend on it."""
    return [
        replace(seat, id=0, name=FORGOTTEN, full_name="") if seat.id == person else seat for seat in seats
    ]


def final_without(final: FinalScore, person: int) -> FinalScore:
    seats = tuple(without_person(final.seats, person))
    return replace(final, seats=seats, ended_by=final.ended_by and name_among(seats, final.ended_by))


def name_among(seats: Iterable[Seat], name: str) -> str:
    """A name that is kept without its id stays only if it is known to be somebody else's."""
    return name * any(seat.name == name for seat in seats)


class Forget(Intent):
    """Erase all that the table holds about a person. A seat that they still hold goes when it is free."""

    needs_a_place = False

    person: int

    def apply(self, draft: Draft) -> None:
        table, person = draft.table, self.person
        if not _is_playing(table, person):
            _erase(draft, person)
        elif person not in table.to_forget:
            table.to_forget.append(person)


def forget_those_gone(draft: Draft) -> None:
    """Finish erasing whoever asked for that while they were seated, and no longer is."""
    for person in [person for person in draft.table.to_forget if not _is_playing(draft.table, person)]:
        draft.table.to_forget.remove(person)
        _erase(draft, person, was_seated=True)


def _is_playing(table: Table, person: int) -> bool:
    return table.is_on and table.has_person(person)


def _erase(draft: Draft, person: int, was_seated: bool = False) -> None:
    table, lobby = draft.table, draft.table.lobby
    table.evening = [wins for wins in table.evening if wins.id != person]
    table.auto_passers.pop(person, None)
    table.sheets = [sheet.without(person) for sheet in table.sheets]
    table.final = table.final and final_without(table.final, person)
    for seat in table.seats:
        if seat.id == person:
            seat.presence = Presence.GONE
    table.seats = without_person(table.seats, person)
    if table.match:
        table.match.replaced = without_person(table.match.replaced, person)
        table.match.agreed = [other for other in table.match.agreed if other != person]
    if (pause := table.clock.pause) and pause.by and all(seat.name != pause.by for seat in table.seats):
        table.clock.pause = replace(pause, by=FORGOTTEN)
    lobby.waiting_list = [seat for seat in lobby.waiting_list if seat.id != person]
    if not table.is_on and not table.venue.has_link:  # or being forgotten would be a way back in
        lobby.removed = [other for other in lobby.removed if other != person]
    lobby.opener = 0 if lobby.opener == person else lobby.opener
    if table.next_deal.last_winner == person:
        table.next_deal.last_winner = None
    draft.events.append(Forgotten(person, was_seated))
