"""Erases a person from a table, when they ask to be forgotten."""

from dataclasses import replace

from bot.table import intents
from bot.table.draft import Draft
from bot.table.events import Forgotten
from bot.table.seats import clear_table, free_computers
from bot.table.state import Phase


def forget(draft: Draft, intent: intents.Forget) -> None:
    """Only a seat that they still hold, in a lobby or a match, is left."""
    table, person = draft.table, intent.person
    table.evening = [wins for wins in table.evening if wins.id != person]
    if table.match:
        table.match.replaced = [seat for seat in table.match.replaced if seat.id != person]
    for number, seat in enumerate(table.seats):
        if seat.id != person:
            continue
        if table.phase is Phase.OVER:
            clear_table(draft)
        elif not seat.is_taken:
            table.seats[number] = replace(free_computers(table)[0], points=seat.points)
    draft.events.append(Forgotten(person))
