"""A group's further tables: the Another table button, and the message that lists them."""

from contextlib import suppress

from bot.app.app import App
from bot.app.context import Context
from bot.app.declarations import Where, Who, on_button, on_chat_moved, on_command, other_play
from bot.app.documents import Unreadable
from bot.app.events import TableChanged
from bot.app.live_messages import LiveMessage, Wanted
from bot.app.replies import reply_to
from bot.app.requests import beside_table, respond
from bot.app.stored import StoredTable
from bot.app.subscribers import on_event
from bot.app.which_table import free_table
from bot.chat.arguments import rules_named
from bot.chat.buttons import FROM_LIST, Press, Verb
from bot.chat.chat import Chat
from bot.chat.inputs import Command, Tap
from bot.chat.reply import Declined, Reply, UnknownButton, already_in_the_chat, try_again_shortly
from bot.chat.screen import Button, PublicScreen, button_rows
from bot.chat.screens.result import announcement_text
from bot.chat.screens.table import further_name, table_screen, watch_button
from bot.games import WORDS
from bot.structs import copy_of
from bot.table.choices import Choices, Pace
from bot.table.events import TableCleared
from bot.table.ids import TableId, is_private
from bot.table.intents import Draft
from bot.table.lobby import Open
from bot.table.state import Table
from bot.table.venues import Further
from bot.text import N_, _, bold, dotted, lines, paragraphs, pgettext, speaking
from bot.words.names import label
from bot.words.presets import preset_name

MOST_TABLES = 16
"""With the group's own."""


class OpenAnother(Open, kw_only=True):
    """Open a further table, with the rules that the group plays at its own."""

    choices: Choices
    topic: int

    def apply(self, draft: Draft) -> None:
        old = draft.table
        if not old.is_on:
            draft.table = Table(old.version, copy_of(self.choices), Further(self.topic), old.settings)
            draft.events.append(TableCleared())
        super().apply(draft)


@on_button(Verb.ANOTHER_TABLE, who=Who.BY_RANK, on_result=True, stores_name=True)
def open_another(app: App, tap: Tap, own_id: TableId) -> None:
    own, person = app.table(own_id).load().value, tap.sender.person
    if not own or not own.table.venue.is_in_group or tap.chat != own.chat.id:
        reply_to(app, tap, Reply(str(UnknownButton())))
        return
    settings = own.table.settings
    with suppress(Unreadable):
        settings = app.settings(own_id.chat).get()
    tables = app.further_tables(own_id.chat)
    # A double tap opens one table.
    theirs = [
        stored.id
        for stored in tables
        if not Chat(stored).has_copies
        and stored.table.lobby.opener == person.id
        and stored.table.seat_of(person.id)
    ]
    ids = [TableId(own_id.chat, number=number) for number in range(1, MOST_TABLES)]
    table_id = theirs[0] if theirs else free_table(tap, ids, tables)
    is_in_use = not theirs and any(stored.id == table_id and stored.table.is_on for stored in tables)

    def handle(context: Context) -> Reply:
        if is_in_use:
            text = _("This group has {n} tables, which is the most. Join one, or wait for one to finish.")
            return Reply(text.format(n=MOST_TABLES), alert=True)
        stored, choices = context.stored, own.table.choices
        rules = rules_named(own.table, tap.press.detail or choices.setup_of(own.table.game).preset)
        if tap.press.detail and choices.pace is Pace.SLOW:  # they want to play now, beside a slow game
            rules = rules._replace(pace=rules.pace or settings.pace or Further.usual_pace)
        stored.adopt(settings)
        if not stored.table.is_on:
            stored.page.secret, stored.languages.table = "", own.languages.table
            stored.chat.title, stored.chat.thread = own.chat.title, tap.thread
            stored.chat.has_main_app = own.chat.has_main_app
        context.submit(OpenAnother(person, *rules, choices=choices, topic=own_id.topic))
        return Reply(_("You have a seat."))

    respond(app, tap, table_id, handle, creates=True)


def _tables_on(app: App, where: TableId) -> list[Chat]:
    tables = app.further_tables(where.chat)
    return [Chat(each) for each in tables if each.table.is_on and each.table.venue == Further(where.topic)]


def _list_of_tables(app: App, where: TableId) -> Wanted | None:
    """A lobby has a message of its own, so there is a list only while some table is in play."""
    chats = _tables_on(app, where)
    if not any(chat.table.in_match for chat in chats):
        return None
    with speaking(chats[0].languages.table):
        entries, rows = [bold(_("More tables in this group"))], []
        for chat in chats:
            table, number = chat.table, chat.table_id.number + 1
            preset = preset_name(table.game, table.choices.setup_of(table.game).preset)
            state = pgettext("of a table", "playing") if table.in_match else _("waiting for players")
            names = ", ".join(label(seat) for seat in table.seats if not seat.has_left)
            entries.append(
                lines(dotted(further_name(chat), WORDS[table.game.name].title(), preset, state), names)
            )
            join = Press(chat.table_id, Verb.JOIN, detail=FROM_LIST)
            watch = watch_button(chat, _("Open table {n}").format(n=number), app.bot, app.app_url)
            rows += button_rows(Button(_("Join table {n}").format(n=number), str(join)), watch)
    return Wanted(chats[0].place, PublicScreen(paragraphs(*entries), rows))


_LIST = LiveMessage("tables", _list_of_tables)


@on_event("tables", lambda event, table: isinstance(event, TableChanged) and isinstance(table.venue, Further))
def update_list(app: App, stored: StoredTable, event: TableChanged) -> None:
    _LIST.refresh(app, TableId(stored.id.chat, Chat(stored).place.topic))


@on_chat_moved
def follow_the_group(app: App, home: int, new_chat: int) -> None:
    if app.further_tables(home):
        _LIST.refresh(app, TableId(home))  # only a supergroup has topics


@on_command(
    "tables",
    N_("The group's other tables"),
    order=45,
    where=Where.GROUPS,
    elsewhere=N_("Send that in a group."),
)
def show_tables(app: App, command: Command, own: TableId) -> None:
    if (chats := _tables_on(app, own)) and not any(chat.table.in_match for chat in chats):
        respond(app, command, chats[-1].table_id, lambda context: context.show_table(command))
    else:
        _show_list(app, command, own)


@beside_table
def _show_list(app: App, command: Command, own: TableId) -> Reply:
    if not _tables_on(app, own):
        none = _("No other table is in play here. Another table is offered while this one is busy.")
        raise Declined(other_play(app, own.chat, command.chat) or none)
    return Reply() if _LIST.bring_down(app, own) else Reply(already_in_the_chat())


@on_button(Verb.WATCH)
@beside_table
def watch(app: App, tap: Tap, table: TableId) -> Reply:
    """Where the bot has no table page."""
    stored = app.table(table).find()
    if not stored or is_private(tap.chat) or tap.chat != stored.chat.id:
        raise UnknownButton
    chat = Chat(stored)
    if chat.table.mover:
        text = table_screen(chat, app.bot, "").text
    elif chat.live_result:
        text = announcement_text(chat, chat.live_result)
    else:
        raise Declined(_("No cards are dealt just now."))
    return Reply(page=PublicScreen(text), if_unsent=try_again_shortly())
