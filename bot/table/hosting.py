"""What only the host and the group's admins may do: end a game, remove a player, and perhaps open a table."""

from dataclasses import replace

from bot.table import clock, intents
from bot.table.draft import Draft
from bot.table.evening import deals_to_count, finish_match
from bot.table.events import GameEnded, Removed
from bot.table.intents import Person
from bot.table.names import LONGEST_IN_FULL, tidy
from bot.table.refusals import Code, Refusal
from bot.table.seats import abandon_match, clear_table, require_game, unseat
from bot.table.state import Phase, Seat, Table


def require_host(table: Table, person: Person, code: Code) -> None:
    is_waiting_opener = person.id == table.lobby.opener and table.is_joining(person.id)
    if table.host and table.host.id != person.id and not person.is_admin and not is_waiting_opener:
        raise Refusal(code, name=table.host.name)


def require_right_to_open(table: Table, intent: intents.Intent) -> None:
    """Where only admins open tables, the people at one may still play again."""
    if not table.settings.only_admins_open or table.is_on or intent.by.is_admin:
        return
    is_outsider = all(seat.id != intent.by.id for seat in table.people)
    if isinstance(intent, intents.Open) or (isinstance(intent, intents.Rematch) and is_outsider):
        raise Refusal(Code.ONLY_ADMINS_OPEN)


def _is_deserted(table: Table, now: float) -> bool:
    pause = table.clock.pause
    if pause and (pause.deserted or now - pause.since >= clock.DESERTED_AFTER):
        return True
    return now - table.clock.active >= clock.DESERTED_AFTER


def require_right_to_end(table: Table, person: Person, now: float) -> None:
    require_game(table)
    if not _is_deserted(table, now):
        require_host(table, person, Code.ONLY_HOST_ENDS)


def end(draft: Draft, intent: intents.End) -> None:
    table, by = draft.table, intent.by
    if intent.turn not in (None, table.counter):
        raise Refusal(Code.MOVED_ON)
    require_right_to_end(table, by, draft.now)
    if deals_to_count(table):
        table.clock.active = draft.now
        finish_match(draft, by.name if by.id else "")
        return
    start = table.match_rules.start * table.in_match
    seats = tuple(replace(seat, points=seat.points - start) for seat in table.seats)
    ended = GameEnded(by.name if by.id else "", by.is_admin, seats, table.match_rules.counts_against)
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


def remove(draft: Draft, intent: intents.Remove) -> None:
    table = draft.table
    require_right_to_remove(table, intent.by)
    if not (seat := next((seat for seat in table.people if seat.id == intent.person), None)):
        raise Refusal(Code.ALREADY_LEFT)
    is_in_deal = table.phase is Phase.PLAYING and not table.is_joining(seat.id)
    draft.events.append(
        Removed(seat.id, seat.name, intent.by.name if intent.by.id else "", is_in_deal, table.is_endless)
    )
    table.lobby.removed.append(intent.person)
    unseat(draft, intent.person)
