"""/nextgame, which has its sender told once, when the group next opens a table."""

from bot.app.app import App
from bot.app.declarations import Where, Who, on_command
from bot.app.requests import beside_table
from bot.app.standings import MOST_WAITING, Roster
from bot.app.stored import StoredTable
from bot.app.subscribers import Change, on_event
from bot.chat.chat import Chat
from bot.chat.inputs import Command
from bot.chat.reminders import remind
from bot.chat.reply import Reply
from bot.chat.state import About
from bot.table.events import LobbyOpened
from bot.table.ids import TableId
from bot.table.state import Table
from bot.text import N_, _


@on_command(
    "nextgame",
    N_("Tell me when a table next opens"),
    order=62,
    where=Where.GROUPS,
    elsewhere=N_("Send that in a group. Here, /stats shows your own record."),
    who=Who.NAMED,
    stores_name=True,
)
@beside_table
def nextgame(app: App, command: Command, table: TableId) -> Reply:
    person = command.sender.person

    def wait(roster: Roster) -> bool:
        if person.id in roster.waiting or len(roster.waiting) < MOST_WAITING:
            roster.waiting[person.id], roster.languages[person.id] = person.name, command.sender.language
        return person.id in roster.waiting

    if app.standings(table.chat).roster.update(wait).answer:
        return Reply(_("I will tell you once, when a table next opens here."))
    text = _("{n} people are waiting already, and I can take no more. Watch for the next table.")
    return Reply(text.format(n=MOST_WAITING))


def _is_shown_in_group(table: Table) -> bool:
    return table.venue.is_in_group or (table.venue.meets_in_group and not table.in_match)


@on_event("nextgame", lambda event, table: isinstance(event, LobbyOpened) and _is_shown_in_group(table))
def call_those_waiting(app: App, stored: StoredTable, opened: LobbyOpened) -> Change | None:
    lobby = f"{stored.id.suffix} {opened.version}"
    if opened.version != stored.table.lobby.version:
        return None
    called = app.standings(stored.id.chat).roster.update(lambda roster: roster.call(lobby))

    def announce(latest: StoredTable) -> None:
        absent = {
            person: name for person, name in called.answer.items() if not latest.table.has_person(person)
        }
        remind(Chat(latest), About.NEW_TABLE, absent, called.value.languages)

    return announce
