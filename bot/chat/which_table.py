"""Works out which table a command in the private chat is for, and asks if it could be several."""

from collections.abc import Sequence

from bot.chat.buttons import Press, Verb
from bot.chat.ids import MOST_LINKS, TableId, is_private
from bot.chat.inputs import Command, Tap, Update
from bot.chat.reply import Reply
from bot.chat.screen import Button, PublicScreen
from bot.chat.screens.table import table_name
from bot.chat.state import ChatState
from bot.words.names import label
from bot.words.text import _, bold, lines, paragraphs, plain

AT_A_TABLE = ("hand", "table", "rules", "moves", "score", "top", "pause", "resume", "leave", "remove", "end")


def needs_a_table(event: Update) -> bool:
    if not isinstance(event, Command) or not is_private(event.chat):
        return False
    names_a_game = event.name == "rules" and event.argument
    return event.name in (*AT_A_TABLE, "invite") and not names_a_game


def tables_meant(command: Command, chats: Sequence[ChatState]) -> list[TableId]:
    """Of the tables where its sender may be. It is the private chat's own if no other fits."""
    # A second delivery goes where the first went, or an /end could end two tables.
    if seen := [chat.table_id for chat in chats if command.update in chat.seen]:
        return seen[:1]
    if command.name == "invite":
        return [_free_for_a_link(command.chat, chats)]
    own = TableId(command.chat, command.topic)

    def is_in_reach(chat: ChatState) -> bool:
        if not chat.is_private:
            return command.name == "hand" and chat.table.is_on
        return chat.table_id.is_by_link or (chat.table_id == own and command.name != "top")

    def is_theirs(chat: ChatState) -> bool:
        person = command.sender.id
        if person in chat.players:
            return True
        if command.name not in ("score", "top") or person in chat.table.lobby.removed:
            return False
        return any(column.id == person for sheet in chat.table.sheets for column in sheet.columns)

    theirs = [chat for chat in chats if is_theirs(chat) and is_in_reach(chat)]
    theirs.sort(key=lambda chat: chat.table.clock.active)
    return [chat.table_id for chat in [chat for chat in theirs if chat.table.is_on] or theirs[-1:]] or [own]


def _free_for_a_link(host: int, chats: Sequence[ChatState]) -> TableId:
    """A table whose match is over is taken last, since its people may yet want a rematch."""
    used = {chat.table_id: chat.table for chat in chats if chat.players}
    tables = [TableId.by_link(host, number) for number in range(1, MOST_LINKS + 1)]
    free = [table for table in tables if table not in used]
    return free[0] if free else min(tables, key=lambda table: (used[table].is_on, used[table].clock.active))


def ask_which(command: Command, chats: Sequence[ChatState]) -> Reply:
    question = {
        "hand": _("Which hand?"),
        "leave": _("Leave which table?"),
        "end": _("End which game?"),
    }.get(command.name, _("Which table?"))
    entries, rows = [], []
    for number, chat in enumerate(chats, 1):
        table, name = chat.table, f"{number}. {table_name(chat)}"
        is_mover = table.mover and table.mover.id == command.sender.id
        entries.append(lines(name, ", ".join(map(label, table.seats)), bold(_("Your turn")) * bool(is_mover)))
        press = Press(chat.table_id, Verb.COMMAND, table.lobby.stamp, None, command.name)
        grave = {"leave": _("Leave {table}"), "end": _("End {table}")}.get(command.name)
        text = plain(grave.format(table=name) if grave else name)
        rows.append([Button(text, str(press), style="danger" if grave else "")])
    return Reply(page=PublicScreen(paragraphs(bold(question), *entries), rows))


def command_chosen(tap: Tap, chat: ChatState | None) -> Command | None:
    """The command that an answer to `ask_which` stands for, unless its game or its seat has gone since."""
    press = tap.press
    if not press or not chat or press.detail not in AT_A_TABLE or not is_private(tap.chat):
        return None
    command = Command(tap.update, tap.sender, tap.chat, tap.place.topic, press.detail)
    is_same_game = press.stamp == chat.table.lobby.stamp or tap.update in chat.seen
    return command if is_same_game and press.table in tables_meant(command, [chat]) else None
