"""Erases a person from a table, when they ask to be forgotten."""

from collections.abc import Iterable
from dataclasses import replace

from bot.table import intents
from bot.table.draft import Draft
from bot.table.events import Forgotten
from bot.table.names import FORGOTTEN
from bot.table.state import FinalScore, Presence, Seat


def without_person(seats: Iterable[Seat], person: int) -> list[Seat]:
    """Their seat stays, with no id or name, since the others' places and points depend on it."""
    return [
        replace(seat, id=0, name=FORGOTTEN, full_name="") if seat.id == person else seat for seat in seats
    ]


def final_without(final: FinalScore, person: int) -> FinalScore:
    ended_it = any(seat.id == person and seat.name == final.ended_by for seat in final.seats)
    seats = tuple(without_person(final.seats, person))
    return replace(final, seats=seats, ended_by=FORGOTTEN if ended_it else final.ended_by)


def forget(draft: Draft, intent: intents.Forget) -> None:
    """Only a seat that they still hold or have been promised, in a lobby or a match, is left."""
    table, person, lobby = draft.table, intent.person, draft.table.lobby
    table.evening = [wins for wins in table.evening if wins.id != person]
    table.auto_passers.pop(person, None)
    if table.is_on and any(seat.id == person for seat in table.people):
        draft.events.append(Forgotten(person, is_playing=True))
        return
    table.sheets = [sheet.without(person) for sheet in table.sheets]
    table.final = table.final and final_without(table.final, person)
    for seat in table.seats:
        if seat.id == person:
            seat.presence = Presence.GONE
            if table.clock.pause and table.clock.pause.by == seat.name:
                table.clock.pause = replace(table.clock.pause, by=FORGOTTEN)
    table.seats = without_person(table.seats, person)
    if table.match:
        table.match.replaced = without_person(table.match.replaced, person)
    lobby.joining = [seat for seat in lobby.joining if seat.id != person]
    if not table.is_on and not table.link:  # or being forgotten would be a way back in
        lobby.removed = [other for other in lobby.removed if other != person]
    lobby.opener = 0 if lobby.opener == person else lobby.opener
    if table.next_deal.last_winner == person:
        table.next_deal.last_winner = None
    draft.events.append(Forgotten(person))
