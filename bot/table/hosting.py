"""What only the host and the group's admins may do: end a game, remove a player, and close the link."""

from msgspec.structs import replace

from bot.table import clock
from bot.table.evening import deals_to_count, finish_match
from bot.table.events import GameEnded, Removed
from bot.table.intents import Draft, Intent, Person
from bot.table.names import LONGEST_IN_FULL, tidy
from bot.table.refusals import Code, Refusal
from bot.table.seats import abandon_match, clear_table, require_game, unseat
from bot.table.state import Phase, Seat, Table
from bot.table.venues import ByLink


def require_host(table: Table, person: Person, code: Code) -> None:
    if table.venue.runs_itself:
        raise Refusal(Code.RUNS_ITSELF)
    is_waiting_opener = person.id == table.lobby.opener and table.is_joining(person.id)
    if table.host and table.host.id != person.id and not person.is_admin and not is_waiting_opener:
        raise Refusal(code, name=table.host.name)


def require_right_to_end(table: Table, person: Person, now: float) -> None:
    require_game(table)
    if table.venue.runs_itself or not clock.is_deserted(table, now):
        require_host(table, person, Code.ONLY_HOST_ENDS)


class End(Intent):
    """Close the lobby, or stop the match. An endless one gets its result."""

    turn: int | None = None
    """The table's version, if the sender meant to stop just there."""

    def apply(self, draft: Draft) -> None:
        table, by = draft.table, self.by
        if self.turn not in (None, table.version):
            raise Refusal(Code.MOVED_ON)
        require_right_to_end(table, by, draft.now)
        if deals_to_count(table):
            table.clock.active = draft.now
            finish_match(draft, by.name if by.id else "")
            return
        start = table.match_rules.start * table.in_match
        seats = tuple(replace(seat, points=seat.points - start) for seat in table.seats)
        against, is_waited_for = table.match_rules.counts_against, bool(table.lobby.waiting_list)
        ended = GameEnded(by.name if by.id else "", by.is_admin, seats, against, is_waited_for)
        abandon_match(draft)
        clear_table(draft)
        draft.events.append(ended)


def require_right_to_remove(table: Table, person: Person) -> None:
    require_game(table)
    require_host(table, person, Code.ONLY_HOST_REMOVES)


def people_called(table: Table, typed: str) -> list[Seat]:
    """Everybody whom a typed name could mean, by their whole name or as the table shows it."""
    name = tidy(typed.removeprefix("@"), LONGEST_IN_FULL).casefold()
    return [
        seat for seat in table.people if name and name in (seat.name.casefold(), seat.full_name.casefold())
    ]


class Remove(Intent):
    """Take somebody else off the table, for the rest of this match."""

    person: int

    def apply(self, draft: Draft) -> None:
        table = draft.table
        require_right_to_remove(table, self.by)
        if not (seat := next((seat for seat in table.people if seat.id == self.person), None)):
            raise Refusal(Code.ALREADY_LEFT)
        remove(draft, seat, self.by.name if self.by.id else "")


def remove(draft: Draft, seat: Seat, by: str) -> None:
    table = draft.table
    goes_on = any(other.is_taken and other is not seat for other in table.seats)
    is_in_deal = table.phase is Phase.PLAYING and goes_on and not table.is_joining(seat.id)
    draft.events.append(Removed(seat.id, seat.name, by, is_in_deal, table.kind.runs_until_stopped))
    table.lobby.removed.append(seat.id)
    unseat(draft, seat.id)


class SetLink(Intent):
    """Close the table's link, or open it again."""

    is_open: bool

    def apply(self, draft: Draft) -> None:
        table = draft.table
        if not table.venue.has_link:
            raise Refusal(Code.NO_SUCH_CHOICE)
        require_game(table)
        require_host(table, self.by, Code.ONLY_HOST_CLOSES)
        table.venue = ByLink(self.is_open)
