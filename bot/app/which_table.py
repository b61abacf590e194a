"""Works out which table a command is for, and asks if it could be several."""

import time
from collections.abc import Sequence

from bot.app.access import allows
from bot.app.app import App
from bot.app.declarations import COMMANDS, Who
from bot.app.stored import StoredTable
from bot.chat.buttons import Press, Verb
from bot.chat.chat import Chat
from bot.chat.inputs import Command, Request, Tap
from bot.chat.reply import Reply
from bot.chat.screen import Button, PublicScreen
from bot.chat.screens.table import table_name
from bot.table.clock import is_evening_over
from bot.table.ids import TableId, is_private
from bot.table.knockouts import may_rejoin
from bot.table.state import Table
from bot.table.venues import HOUR
from bot.text import _, bold, lines, paragraphs, plain
from bot.words.names import label
from bot.words.table import time_left

CHATS_SEARCHED = 30
"""Each costs a query, and a read for each of its tables."""


def recent_chats(app: App, person: int) -> list[int]:
    return app.profile(person).get_or_blank().chats[-CHATS_SEARCHED:]


def tables_of(app: App, person: int) -> list[StoredTable]:
    """Where a person may be sitting: in their private chat, or a chat where they sat down lately."""
    return [stored for stored in app.tables_in(person, *recent_chats(app, person)) if allows(app, stored)]


def tables_in_reach(app: App, command: Command, own: TableId) -> list[StoredTable]:
    """In a group, its own table and those further ones that have been in use this evening."""
    if is_private(command.chat):
        return tables_of(app, command.sender.id)
    further = [each for each in app.further_tables(own.chat) if not is_evening_over(each.table, time.time())]
    return further and list(filter(None, [app.table(own).find(), *further]))


def free_table(request: Request, ids: Sequence[TableId], tables: Sequence[StoredTable]) -> TableId:
    """One whose match is over is taken last, since its people may yet want a rematch. It may be in use."""
    if seen := [stored.id for stored in tables if stored.id in ids and request.update in stored.seen]:
        return seen[0]
    used = {stored.id: stored.table for stored in tables if stored.table.people}
    free = [table for table in ids if table not in used]
    return free[0] if free else min(ids, key=lambda table: (used[table].is_on, used[table].clock.active))


def _is_here(command: Command, stored: StoredTable) -> bool:
    return (stored.chat.id, stored.id.topic) == (command.chat, command.topic)


def is_at_hand(command: Command, stored: StoredTable) -> bool:
    """Whether the table is shown in the chat that the command came from, or played in the private chat."""
    is_in_private = stored.table.venue.has_copies or Chat(stored).plays_in_private(command.sender.id)
    return is_in_private or _is_here(command, stored)


def sits_there(command: Command, stored: StoredTable) -> bool:
    """The usual `could_mean` of a command."""
    return is_at_hand(command, stored) and stored.table.has_person(command.sender.id)


def has_played_there(command: Command, stored: StoredTable) -> bool:
    person, table = command.sender.id, stored.table
    is_on_a_sheet = any(column.id == person for sheet in table.sheets for column in sheet.columns)
    is_theirs = table.has_person(person) or (is_on_a_sheet and person not in table.lobby.removed)
    return is_theirs and is_at_hand(command, stored)


def last_there(person: int, table: Table) -> float:
    """When this person last did anything at the table, or failing that, when anybody did."""
    own = (seat.active for seat in table.seats if seat.id == person and seat.active)
    return next(own, int(table.clock.active))


def tables_meant(command: Command, tables: Sequence[StoredTable]) -> list[StoredTable]:
    """The table that the sender was last at, finished or not, and any other that they could well mean."""
    # A second delivery goes where the first went, or an /end could end two tables.
    if seen := [stored for stored in tables if command.update in stored.seen]:
        return seen[:1]
    declared, person = COMMANDS[command.name], command.sender.id
    theirs = [stored for stored in tables if declared.could_mean and declared.could_mean(command, stored)]
    # An admin needs no seat to end the game that is on here.
    is_for_admins = declared.who is Who.BY_RANK and not is_private(command.chat)
    here = [each for each in tables if is_for_admins and each.table.is_on and _is_here(command, each)]
    if not theirs:
        return here
    theirs.sort(key=lambda stored: last_there(person, stored.table))
    last = theirs[-1].table
    since, has_just_ended = (
        last_there(person, last),
        not last.is_on and time.time() - last.clock.active < HOUR,
    )

    def is_likely(table: Table) -> bool:
        is_going = table.is_on and (table.is_slow or not has_just_ended)
        return table is last or table.clock.active >= since or is_going

    likely = [stored for stored in theirs if is_likely(stored.table)]
    return likely + [stored for stored in here if not last.is_on and stored not in likely]


def _call(table: Table, person: int) -> str:
    """What the table is waiting for this person to do, if anything."""
    if table.mover and table.mover.id == person:
        return lines(bold(_("Your turn")), time_left(table) * table.is_slow)
    return bold(_("You may rejoin")) * any(seat.id == person for seat in may_rejoin(table))


def ask_which(command: Command, tables: Sequence[StoredTable]) -> Reply:
    """Those that are waiting for the sender come first."""
    declared, entries, rows = COMMANDS[command.name], [], []
    person = command.sender.id
    for number, stored in enumerate(sorted(tables, key=lambda stored: not _call(stored.table, person)), 1):
        table, name = stored.table, f"{number}. {table_name(Chat(stored))}"
        entries.append(lines(name, ", ".join(map(label, table.seats)), _call(table, person)))
        press = Press(stored.id, Verb.COMMAND, table.lobby.version, None, command.name)
        text = plain(declared.table_label().format(table=name) if declared.table_label else name)
        rows.append([Button(text, str(press), style="danger" if declared.is_grave else "")])
    question = declared.which_table() if declared.which_table else _("Which table?")
    return Reply(page=PublicScreen(paragraphs(bold(question), *entries), rows))


def command_chosen(tap: Tap, stored: StoredTable | None) -> Command | None:
    """The command that an answer to `ask_which` stands for, unless its game or its seat has gone since."""
    if not stored or tap.press.detail not in COMMANDS or tap.chat not in (tap.sender.id, stored.chat.id):
        return None
    command = Command(tap.update, tap.sender, tap.chat, tap.place.topic, tap.press.detail)
    is_same_game = tap.press.version == stored.table.lobby.version or tap.update in stored.seen
    return (
        command
        if is_same_game and COMMANDS[command.name].could_mean and tables_meant(command, [stored])
        else None
    )
