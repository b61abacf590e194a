"""Who is out of a knock-out match, and coming back into one."""

import math

from bot.table.events import Rejoined
from bot.table.intents import Draft, Intent
from bot.table.kinds import DAY
from bot.table.refusals import Code, Refusal
from bot.table.seats import require_seat
from bot.table.sheet import Column
from bot.table.state import Phase, Seat, Table

TIME_TO_REJOIN = 20
"""Seconds after a deal in which nobody else can take the chance away by dealing the next.

In a slow or untimed game it is a day.
"""


def rejoined(table: Table) -> list[Seat]:
    """The seats that have come back since the last deal."""
    return [seat for seat in table.seats if table.deal and seat.rejoined_after == table.deal.number]


def rejoin_total(table: Table, seat: Seat) -> int | None:
    """What this seat may come back on.

    That is once only, and only straight after the deal that put it out.
    """
    if table.phase is not Phase.BETWEEN_DEALS or seat.rejoined_after or table.player_of(seat) is None:
        return None
    # Those who have just come back do not count, or the first to ask could shut out the second.
    survivors = [other for other in table.still_in if other not in rejoined(table)]
    return None if seat in survivors else table.match_rules.rejoin_total([each.points for each in survivors])


def may_rejoin(table: Table) -> list[Seat]:
    return [seat for seat in table.seats if seat.is_taken and rejoin_total(table, seat) is not None]


def shut_out(table: Table) -> list[Seat]:
    """The people whom the last deal has put out of a knock-out that goes on, with no way back."""
    if table.phase is not Phase.BETWEEN_DEALS or not table.match_rules.counts_against:
        return []
    out = (seat for seat in table.players if seat.is_taken and seat not in table.still_in)
    return [seat for seat in out if rejoin_total(table, seat) is None]


def rejoin_deadline(table: Table) -> float:
    return table.clock.deal_ended + (DAY if table.pace.is_unhurried else TIME_TO_REJOIN)


def require_time_to_rejoin(draft: Draft, person: int) -> None:
    wait = math.ceil(rejoin_deadline(draft.table) - draft.now)
    if wait > 0 and (other := next((seat for seat in may_rejoin(draft.table) if seat.id != person), None)):
        raise Refusal(Code.MAY_REJOIN, name=other.name, number=wait)


def is_left_to_computers(table: Table) -> bool:
    """Whether every person is out of a knock-out for good, so that nobody would care how it went on."""
    has_person = any(not seat.is_computer for seat in table.still_in) or may_rejoin(table)
    return table.match_rules.counts_against and not has_person


class Rejoin(Intent):
    """Come back into a knock-out match, after the deal that put one out."""

    def apply(self, draft: Draft) -> None:
        table = draft.table
        seat = require_seat(table, self.by.id)
        if table.phase is Phase.BETWEEN_DEALS and seat in rejoined(table):
            return
        if (total := rejoin_total(table, seat)) is None or not table.deal:
            raise Refusal(Code.CANNOT_REJOIN)
        table.sheets[-1] = table.sheets[-1].with_rejoin(Column(seat.id, seat.name), total - seat.points)
        seat.points, seat.rejoined_after = total, table.deal.number
        draft.events.append(Rejoined(seat.id))
