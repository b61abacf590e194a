"""Passes for a player who cannot play, if they have asked for that."""

from bot.table.intents import Draft, Intent
from bot.table.seats import require_seat
from bot.table.state import Seat, Table
from engine.game import SeatView


def must_pass(table: Table, view: SeatView) -> bool:
    """Whether this seat's only move is a pass, which is the one move that a game takes ahead of its turn."""
    return len(view.moves) == 1 and not table.game.early_objection(view, view.moves[0])


def is_passed_for(table: Table, seat: Seat) -> bool:
    return table.auto_passers.get(seat.id) == table.game.name


def auto_pass(table: Table, seat: Seat, view: SeatView) -> object | None:
    return view.moves[0] if is_passed_for(table, seat) and must_pass(table, view) else None


class SetAutoPass(Intent):
    """Be passed for, from now on, whenever one cannot play; or be asked again."""

    on: bool

    def apply(self, draft: Draft) -> None:
        table, person = draft.table, self.by.id
        require_seat(table, person)
        if self.on:
            table.auto_passers[person] = table.game.name
        else:
            table.auto_passers.pop(person, None)
