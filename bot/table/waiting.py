"""The waiting list: who gets a seat next, whose seat that is, and calling them to it."""

from msgspec.structs import replace

from bot.table.events import SeatsReady
from bot.table.intents import Draft
from bot.table.names import COMPUTERS
from bot.table.state import Phase, Presence, Seat, Table

MOST_WAITING = 12


def free_computers(table: Table) -> list[Seat]:
    ids = {seat.id for seat in table.seats}
    free = [Seat(-n, name) for n, name in enumerate(COMPUTERS, 1) if -n not in ids]
    return [replace(seat, level=table.level_for(seat)) for seat in free]


def _room(table: Table) -> int:
    """How many more people could sit, since a person always takes a computer's or a leaver's place."""
    return table.seat_counts[-1] - sum(seat.is_taken for seat in table.seats)


def giving_way(table: Table) -> Seat | None:
    """Whoever has just come last, if the table has them give up their seat and somebody needs it."""
    if not table.choices.rotates or len(table.lobby.waiting_list) <= _room(table):
        return None
    match, seats = table.match, table.seats
    if table.final:
        last_first = (table.seat_of(seat.id) for seat in reversed(table.final.seats))
        # A seat that was promised before the match was ended is found, whoever came last.
        is_promised = table.lobby.waiting_list[_room(table)].is_called
        return next(filter(None, last_first) if is_promised else last_first, None)
    if match and (match.places or (match.kind.runs_until_stopped and table.phase is Phase.BETWEEN_DEALS)):
        places = match.places or match.deal.game.places(match.deal.state)
        # Of several who share last place, it is whoever was left with the most cards.
        last = seats[max(range(len(seats)), key=lambda n: (places[n], len(table.view(seats[n]).hand)))]
        return last if last.is_taken else None
    return None


def coming(table: Table) -> list[Seat]:
    """Those who are waiting and will be seated at the next chance, as things stand."""
    return table.lobby.waiting_list[: _room(table) + bool(giving_way(table))]


def is_seating_next(table: Table) -> bool:
    """Whether the next tap to deal will seat those who are coming."""
    return table.phase is Phase.OVER or (
        table.phase is Phase.BETWEEN_DEALS and table.match_rules.takes_newcomers
    )


def seat_those_coming(table: Table) -> None:
    """Each gets an empty seat, or else a computer's, or a leaver's, or that of whoever gives way."""
    newcomers, loser = coming(table), giving_way(table)
    table.lobby.waiting_list = table.lobby.waiting_list[len(newcomers) :]
    if table.kind.runs_until_stopped or table.phase is Phase.OVER:
        for seat in [seat for seat in table.seats if seat.has_left]:
            table.seats.remove(seat)
            _bench(table, seat)
    for newcomer in newcomers:
        if not table.is_full and all(seat.id != newcomer.id for seat in table.seats):
            table.seats.append(_with_points(table, newcomer))
            continue
        # After their own, a computer's goes first, since whoever has left may yet want theirs back.
        *_, number = max(
            (seat.id == newcomer.id, seat.is_computer, seat.has_left, seat is loser, number)
            for number, seat in enumerate(table.seats)
        )
        _bench(table, table.seats[number])
        table.seats[number] = _with_points(table, newcomer)
    if loser:
        table.lobby.waiting_list.append(Seat(loser.id, loser.name, full_name=loser.full_name))
    while table.in_match and len(table.seats) < table.seat_counts[0]:
        table.seats.append(_with_points(table, free_computers(table)[0]))


def _bench(table: Table, seat: Seat) -> None:
    """Keep the total of somebody who gives up their seat in a match."""
    if table.match and table.in_match and (table.kind.runs_until_stopped or not seat.is_computer):
        table.match.replaced.append(replace(seat, presence=Presence.GONE))


def _with_points(table: Table, newcomer: Seat) -> Seat:
    """Somebody who comes back to a match has the total that they left with."""
    benched = table.match.replaced if table.match else []
    if earlier := next((seat for seat in benched if seat.id == newcomer.id), None):
        benched.remove(earlier)
        newcomer = replace(newcomer, points=earlier.points, lasted=earlier.lasted)
    return replace(newcomer, is_called=False)


def call_those_coming(draft: Draft, sender: int) -> None:
    """Tell each person once that their seat is ready. A sender knows."""
    table = draft.table
    if not table.lobby.waiting_list or not (table.phase is Phase.LOBBY or is_seating_next(table)):
        return
    new = [seat for seat in coming(table) if not seat.is_called]
    for seat in new:
        seat.is_called = True
    if table.phase is Phase.LOBBY:
        seat_those_coming(table)
    if names := {seat.id: seat.name for seat in new if seat.id != sender}:
        draft.events.append(SeatsReady(names))
