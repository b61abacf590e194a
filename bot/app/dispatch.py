"""Takes each update and each alarm to its handler and its table."""

import time
from contextlib import suppress

from msgspec.structs import replace

from bot.app.access import why_shut_out, you_are_blocked
from bot.app.app import App
from bot.app.declarations import (
    ALARM_HANDLERS,
    COMMANDS,
    Declaration,
    Text,
    Where,
    Who,
    declaration_of,
    on_alarm,
    on_button,
    on_command,
    on_restore,
)
from bot.app.documents import Unreadable
from bot.app.news import handle_news
from bot.app.ports import RELAY, Alarm, Key
from bot.app.recovery import offering_start_afresh
from bot.app.replies import reply_to, send_reply
from bot.app.requests import beside_table
from bot.app.stored import StoredTable
from bot.app.transaction import change_table
from bot.app.which_table import ask_which, command_chosen, tables_in_reach, tables_meant
from bot.chat.buttons import Verb
from bot.chat.delivery.calls import Answer, Delete
from bot.chat.inputs import BotStatus, Command, Request, StrangeTap, Tap, Update, table_named
from bot.chat.reply import EarlierGame, Reply, UnknownButton
from bot.table.ids import TableId, is_private
from bot.text import N_, plain, speaking


def recognised(update: Update | StrangeTap) -> Update | StrangeTap | None:
    """None for a command that is for another bot. An unknown one that is for us asks for help."""
    if not isinstance(update, Command):
        return update
    is_for_us = is_private(update.chat) or update.names_the_bot
    if not (declared := COMMANDS.get(update.name)):
        return replace(update, name="help", argument="") if is_for_us else None
    return update if is_for_us or not declared.is_ours or declared.is_ours(update.argument) else None


def handle_update(app: App, update: Update | StrangeTap) -> None:
    with speaking(update.sender.language if isinstance(update, Request | BotStatus | StrangeTap) else ""):
        if isinstance(update, StrangeTap):
            app.telegram.make(Answer(update.id, plain(str(UnknownButton()))))
            return
        with offering_start_afresh(app, update):
            if why := why_shut_out(app, update):
                _turn_away(app, update, Reply(why, alert=True))
            elif isinstance(update, Request):
                _find_table(app, update)
            else:
                handle_news(app, update)


def handle_alarm(app: App, alarm: Alarm) -> None:
    name, _colon, detail = alarm.table.partition(":")
    with suppress(Unreadable):  # nobody is waiting to be told
        if name in ALARM_HANDLERS:
            ALARM_HANDLERS[name](app, detail)
        elif table := TableId.parse(alarm.table):
            change_table(
                app, table, lambda context: context.chat.delivery.note_rung(alarm.due), by_alarm=True
            )


@on_restore("table", StoredTable)
def _table_alarms(key: Key, stored: StoredTable, now: float) -> list[Alarm]:
    """A table sets no alarm while it knows of one to come, so those must ring as it has noted them."""
    delivery = stored.chat.delivery
    noted = {delivery.alarm, delivery.later_alarm, delivery.lease.until if delivery.lease else None}
    if not (any(noted) or stored.table.is_on or stored.events):
        return []
    return [Alarm(str(stored.id), due) for due in {now, *noted} if due]


def _turn_away(app: App, update: Update, reply: Reply) -> None:
    if isinstance(update, Command) and reply.text == you_are_blocked():
        reply_to(app, update, reply)  # within the group's allowance, which its players need
    elif not isinstance(update, BotStatus) or update.just_added:
        send_reply(app.telegram, update, reply)


@on_alarm(RELAY)
def _relay(app: App, detail: str) -> None:
    due, _colon, name = detail.partition(":")
    if float(due) > time.time():
        app.wake(name, float(due))
    else:
        handle_alarm(app, Alarm(name, float(due)))


def _find_table(app: App, request: Request) -> None:
    declared = declaration_of(request)
    table = table_named(request) or TableId(app.home_of(request.chat), request.place.topic)
    if not (isinstance(declared, on_command) and declared.could_mean and isinstance(request, Command)):
        _run(app, request, table)
    elif len(meant := tables_meant(request, tables_in_reach(app, request, table))) < 2:
        _run(app, request, meant[0].id if meant else table)
    else:
        with speaking(app.with_profile(request.sender).language):
            send_reply(app.telegram, request, ask_which(request, meant))


@on_button(Verb.COMMAND)
def _to_chosen_table(app: App, tap: Tap, table: TableId) -> None:
    command = command_chosen(tap, app.table(table).load().value)
    send_reply(app.telegram, tap, Reply() if command else Reply(str(EarlierGame())))
    if command:
        _run(app, command, table)
        app.telegram.make(Delete(tap.message))


def _run(app: App, request: Request, table: TableId) -> None:
    declared, sender = declaration_of(request), request.sender
    # A tap in a hand is spared the profile, since the table keeps a copy of its owner's language.
    if sender.id and not (isinstance(declared, on_button) and declared.in_hand):
        # Somebody else's private chat is noted only on following a good link to it.
        is_open = table.chat == sender.id or not is_private(table.chat)
        sender = app.with_profile(sender, table.chat if declared.stores_name and is_open else 0)
    if sender.id and declared.who is Who.BY_RANK and not is_private(request.chat):
        sender = replace(sender, is_admin=app.telegram.is_admin(request.chat, sender.id))
    request = replace(request, sender=sender)
    handler = declared.handler
    if objection := _objection(declared, request):
        handler = beside_table(lambda app, request, table: Reply(objection()))
    assert handler
    with speaking(sender.language):
        handler(app, request, table)


def _objection(declared: Declaration, request: Request) -> Text | None:
    if (
        isinstance(declared, on_command)
        and declared.elsewhere
        and Where.of(request.chat) not in declared.where
    ):
        return declared.elsewhere
    if declared.who is Who.NAMED and not request.sender.id:
        return N_("I cannot tell who you are when you write as the group.")
    return None
