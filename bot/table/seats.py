"""People and computers sitting down at a table and getting up from it, and setting it for the next."""

from msgspec.structs import replace

from bot.structs import copy_of
from bot.table import clock, names
from bot.table.evening import deals_to_count, finish_match
from bot.table.events import (
    EveryoneLeft,
    LobbyOpened,
    MatchAbandoned,
    Seated,
    TableCleared,
    WaitingListCalled,
)
from bot.table.intents import Draft, Intent, Person
from bot.table.refusals import Code, Refusal
from bot.table.shuffle import mix_in, seal_next_deal
from bot.table.state import Clock, Lobby, NextDeal, Phase, Presence, Seat, Table
from bot.table.waiting import MOST_WAITING, coming, free_computers


def require_game(table: Table) -> None:
    if not table.is_on:
        raise Refusal(Code.NO_GAME)


def require_seat(table: Table, person: int) -> Seat:
    if seat := table.seat_of(person):
        return seat
    if not table.is_joining(person):
        raise Refusal(Code.NOT_SEATED)
    if all(seat.id != person for seat in coming(table)):
        raise Refusal(Code.WAITING, number=[seat.id for seat in table.lobby.waiting_list].index(person) + 1)
    is_soon = table.in_match and table.match_rules.takes_newcomers
    raise Refusal(Code.SEATED_NEXT_DEAL if is_soon else Code.SEATED_NEXT_MATCH)


def _new_seat(table: Table, person: Person) -> Seat:
    seat = Seat(person.id, "")
    name_seat(table, seat, person)
    return seat


def name_seat(table: Table, seat: Seat, person: Person) -> None:
    """Call a seat by its owner's name as it is now, with a number if somebody else here has it."""
    full_name = person.full_name or person.name
    if full_name and full_name != (seat.full_name or seat.name):
        others = [other.name for other in (*table.seats, *table.lobby.waiting_list) if other.id != seat.id]
        old, seat.name = seat.name, names.distinct(person.name, others)
        if old and table.clock.pause and table.clock.pause.by == old:
            table.clock.pause = replace(table.clock.pause, by=seat.name)
        seat.full_name = "" if full_name == seat.name else full_name


def empty_seats(table: Table) -> int:
    """How many computers would make this a table of the usual size."""
    return max(0, table.usual_size - len(table.seats))


def fill_with_computers(table: Table) -> None:
    table.seats += free_computers(table)[: empty_seats(table)]


def unseat_computer(table: Table) -> bool:
    computers = [seat for seat in table.seats if seat.is_computer]
    if computers:
        table.seats.remove(computers[-1])
    return bool(computers)


def seat_if_room(draft: Draft, person: Person) -> None:
    """In the lobby. A person takes a computer's seat if there is no other."""
    table = draft.table
    is_welcome = person.id and person.id not in table.lobby.removed and not table.seat_of(person.id)
    if is_welcome and (not table.is_full or unseat_computer(table)):
        table.lobby.waiting_list = [seat for seat in table.lobby.waiting_list if seat.id != person.id]
        table.seats.append(_new_seat(table, person))
        draft.events.append(Seated(person.id))


class Join(Intent):
    """Sit down now if there is a lobby with room, and otherwise go on the waiting list."""

    needs_a_place, runs_the_table = False, True

    tap: str = ""
    """An id that the bot did not choose, to be mixed into the shuffle."""

    def apply(self, draft: Draft) -> None:
        table, person = draft.table, self.by
        if table.venue.has_link and not table.venue.admits_people and not table.has_person(person.id):
            raise Refusal(Code.LINK_CLOSED)
        if not clock.awaits_rematch(table, draft.now):
            require_game(table)
        if not person.id:
            raise Refusal(Code.ANONYMOUS)
        if person.id in table.lobby.removed:
            raise Refusal(Code.WAS_REMOVED)
        if table.seat_of(person.id) or table.is_joining(person.id):
            return
        old_seat = next((seat for seat in table.seats if seat.id == person.id), None)
        # A seat that was given up may have been promised since.
        if old_seat and table.in_match and len(table.people) < table.seat_counts[-1]:
            old_seat.presence = Presence.HERE
            draft.events.append(Seated(person.id, is_back=True))
            return
        if table.phase is Phase.LOBBY:
            mix_in(table, self.tap)
        seat_or_list(draft, person)


def seat_or_list(draft: Draft, person: Person) -> None:
    """Whoever cannot sit down at once goes on the waiting list."""
    table = draft.table
    if table.phase is Phase.LOBBY:
        seat_if_room(draft, person)
    if person.id and not table.seat_of(person.id):
        if len(table.lobby.waiting_list) >= MOST_WAITING:
            raise Refusal(Code.TABLE_FULL)
        table.lobby.waiting_list.append(_new_seat(table, person))


class Leave(Intent):
    """Give up one's seat. In a match, a computer plays it."""

    def apply(self, draft: Draft) -> None:
        if not draft.table.has_person(self.by.id):
            raise Refusal(Code.NO_SEAT_TO_LEAVE)
        unseat(draft, self.by.id)


def unseat(draft: Draft, person: int) -> None:
    table = draft.table
    table.lobby.waiting_list = [seat for seat in table.lobby.waiting_list if seat.id != person]
    if not (seat := table.seat_of(person)):
        return
    is_last = sum(other.is_taken for other in table.seats) == 1 and not table.venue.runs_itself
    if is_last and deals_to_count(table):
        finish_match(draft, seat.name)
    elif is_last:
        abandon_match(draft)
        if table.in_match or (table.venue.belongs_to_group and not table.lobby.waiting_list):
            draft.events.append(EveryoneLeft())
        if table.lobby.waiting_list:
            open_afresh(draft, table.lobby.waiting_list[0].id)
        else:
            clear_table(draft)
    elif table.phase is Phase.LOBBY:
        table.seats.remove(seat)
    else:
        seat.presence, seat.ahead = Presence.GONE, ""
        seat.left_when_out = seat not in table.still_in


def abandon_match(draft: Draft) -> None:
    table = draft.table
    if table.match and table.in_match:
        draft.events.append(MatchAbandoned(table.version, table.match, tuple(map(copy_of, table.seats))))


def clear_table(draft: Draft) -> None:
    """Only the table's choices, the evening's scores and a group's waiting list are kept."""
    table = draft.table
    waiting = [replace(seat, is_called=False) for seat in table.lobby.waiting_list if table.venue.is_in_group]
    table.lobby = Lobby(table.next_version(), waiting_list=waiting)
    table.phase, table.seats, table.match = Phase.IDLE, [], None
    table.next_deal, table.clock, table.final = NextDeal(), Clock(table.clock.active), None
    draft.events.append(TableCleared())


def open_lobby(draft: Draft, opener: int, still_waiting: list[Seat]) -> None:
    table = draft.table
    if clock.is_evening_over(table, draft.now):
        table.evening, table.sheets, table.auto_passers = [], [], {}
        if still_waiting and table.venue.is_in_group and not table.is_full:
            names = {seat.id: seat.name for seat in still_waiting if seat.id != opener}
            draft.events.append(WaitingListCalled(names))
            still_waiting = []
    table.phase, table.match, table.final = Phase.LOBBY, None, None
    removed = table.lobby.removed if table.venue.has_link else []  # they still have the link
    table.lobby = Lobby(table.next_version(), draft.now, opener, still_waiting, removed)
    table.clock.active = draft.now
    draft.events.append(LobbyOpened(table.lobby.version))


def open_afresh(draft: Draft, opener: int) -> None:
    """A lobby with nobody seated, in which the waiting list keeps its order."""
    table, still_waiting = draft.table, draft.table.lobby.waiting_list
    clear_table(draft)
    open_lobby(draft, opener, still_waiting)
    table.choices.pace = table.settings.pace or table.choices.pace
    seal_next_deal(draft)
