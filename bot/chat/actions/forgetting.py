"""A table's part in `/forget`."""

from dataclasses import replace

from bot.chat.actions.moment import Moment
from bot.chat.actions.seats import clear_table, free_computers
from bot.table.state import Phase


def forget(moment: Moment, person: int) -> None:
    """Only a seat that they still hold, in a lobby or a match, is left."""
    table = moment.table
    table.evening = [wins for wins in table.evening if wins.id != person]
    table.replaced = [seat for seat in table.replaced if seat.id != person]
    table.unfiled = [result.without(person) for result in table.unfiled]
    for number, seat in enumerate(table.seats):
        if seat.id != person:
            continue
        if table.phase is Phase.OVER:
            clear_table(moment)
        elif not seat.is_taken:
            table.seats[number] = replace(free_computers(table)[0], points=seat.points)
