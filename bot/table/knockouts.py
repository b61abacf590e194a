"""Who is out of a knock-out match, and coming back into one."""

from bot.table import intents
from bot.table.draft import Draft
from bot.table.refusals import Code, Refusal
from bot.table.seats import require_seat
from bot.table.state import Phase, Seat, Table


def still_in(table: Table) -> list[Seat]:
    """Between deals, the seats that will play the next."""
    assert table.deal
    totals = [seat.points for seat in table.seats]
    return [table.seats[number] for number in table.match_rules.seats_in(totals, table.deal.number)]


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
    survivors = [other for other in still_in(table) if other not in rejoined(table)]
    return None if seat in survivors else table.match_rules.rejoin_total([each.points for each in survivors])


def rejoin(draft: Draft, intent: intents.Rejoin) -> None:
    table = draft.table
    seat = require_seat(table, intent.by.id)
    if (total := rejoin_total(table, seat)) is None or not table.deal:
        raise Refusal(Code.CANNOT_REJOIN)
    seat.points, seat.rejoined_after = total, table.deal.number
