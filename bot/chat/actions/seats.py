"""Sitting down and getting up."""

from bot.chat import names
from bot.chat.actions.moment import Moment, Refusal, Reply
from bot.chat.actions.results import break_off
from bot.chat.inputs import Request, Sender
from bot.chat.words import _
from bot.table.state import Menu, Phase, Presence, Seat, Table


def is_full(table: Table) -> bool:
    return len(table.seats) >= table.seat_counts[-1]


def new_seat(table: Table, sender: Sender) -> Seat:
    taken = [seat.name for seat in (*table.seats, *table.joining)]
    return Seat(sender.id, names.distinct(names.tidy(sender.name), taken))


def free_computers(table: Table) -> list[Seat]:
    ids = {seat.id for seat in table.seats}
    return [Seat(-n, name) for n, name in enumerate(names.COMPUTERS, 1) if -n not in ids]


def seat_computers(table: Table, count: int) -> None:
    table.seats += free_computers(table)[:count]


def seat_if_room(table: Table, sender: Sender) -> None:
    if sender.id and sender.id not in table.removed and not table.seat_of(sender.id) and not is_full(table):
        table.seats.append(new_seat(table, sender))


def unseat_computer(table: Table) -> bool:
    computers = [seat for seat in table.seats if seat.is_computer]
    if computers:
        table.seats.remove(computers[-1])
    return bool(computers)


def join(moment: Moment, request: Request) -> Reply:
    table, sender = moment.table, request.sender
    if not table.is_on:
        raise moment.no_game()
    if not sender.id:
        raise Refusal(_("I cannot tell who you are when you write as the group. Tap Join instead."))
    if table.seat_of(sender.id):
        return Reply(_("You already have a seat."))
    if sender.id in table.removed:
        raise Refusal(_("You were removed from this game. You can join the next one."))
    if table.in_match:
        return _join_match(table, sender)
    if is_full(table):
        raise Refusal(_("The table is full."))
    table.seats.append(new_seat(table, sender))
    moment.mix_in(request)
    return Reply(_("You have a seat."))


def _join_match(table: Table, sender: Sender) -> Reply:
    if table.is_joining(sender.id):
        return Reply(_("You get a seat at the next deal."))
    # A seat that was given up may have been promised since.
    if sum(seat.is_taken for seat in table.seats) + len(table.joining) >= table.seat_counts[-1]:
        raise Refusal(_("The table is full."))
    for seat in table.seats:
        if seat.id == sender.id:
            seat.presence = Presence.HERE
            return Reply(_("Welcome back. The seat is yours again."))
    table.joining.append(new_seat(table, sender))
    return Reply(_("You get a seat at the next deal."))


def seat_newcomers(table: Table) -> None:
    """In a new seat while there is room, else in one that a computer plays. They start from 0."""
    for newcomer in table.joining:
        if is_full(table):
            spare = [number for number, seat in enumerate(table.seats) if not seat.is_taken]
            if not (old := table.seats[spare[-1]]).is_computer:
                table.replaced = [*(seat for seat in table.replaced if seat.id != old.id), old]
            table.seats[spare[-1]] = newcomer
        else:
            table.seats.append(newcomer)
    table.joining = []


def leave(moment: Moment, request: Request) -> Reply:
    person = request.sender.id
    if not moment.table.seat_of(person) and not moment.table.is_joining(person):
        raise Refusal(_("You have no seat at this table."))
    keeps_seat = moment.table.in_match and moment.table.seat_of(person)
    unseat(moment, person)
    if keeps_seat and moment.table.in_match:
        return Reply(_("A computer plays your seat now. Join takes it back."))
    return Reply(_("You have left the table."))


def unseat(moment: Moment, person: int) -> None:
    table = moment.table
    table.joining = [seat for seat in table.joining if seat.id != person]
    seat = table.seat_of(person)
    if not seat:
        return
    if sum(other.is_taken for other in table.seats) == 1:
        break_off(moment)
    if table.phase is Phase.LOBBY:
        table.seats.remove(seat)
    else:
        seat.presence, seat.hand, seat.picked, seat.ahead = Presence.GONE, None, [], ""
    if not any(seat.is_taken for seat in table.seats):
        if table.in_match:
            moment.announce(lambda: _("Everyone has left, so the game is over."))
        clear_table(moment)


def clear_table(moment: Moment) -> None:
    table = moment.table
    moment.retire_result()
    table.phase, table.menu, table.sitting = Phase.IDLE, Menu.CLOSED, table.stamp()
    table.seats, table.joining = [], []
    table.deal = table.turn = table.pause = table.last_winner = None
    table.next_first, table.seed, table.taps = 0, "", []
    table.replaced, table.removed, table.opener = [], [], 0
