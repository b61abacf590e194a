"""Looks up and changes what is stored for /top, /stats, /nextgame, /forget, a group's /daily and Record."""

import time
from contextlib import suppress

from bot.chat import standings
from bot.chat.buttons import Verb
from bot.chat.delivery.calls import Delete
from bot.chat.handlers.language import reply_language
from bot.chat.ids import TableId, is_private
from bot.chat.inputs import Command, Request, Tap
from bot.chat.reply import Reply, UnknownButton
from bot.chat.screens.standings import stats_page, top_page
from bot.chat.state import ChatState
from bot.words.text import speaking
from infra import daily
from infra.forgetting import forget
from infra.replies import reply_to
from infra.services import Services
from infra.storage.items import Unreadable


def answer(services: Services, request: Request, table_id: TableId) -> None:
    chat = None
    with suppress(Unreadable):  # it is wanted only for its language
        chat = services.tables.load(table_id, time.time()).chat
    with speaking(reply_language(chat, request)):
        if isinstance(request, Command):
            reply = standings.objection(request, table_id) or _command(services, request, table_id)
        elif request.press and request.press.verb is Verb.FORGET:
            reply = _answer_about_erasing(services, request)
        elif table_id.is_by_link or request.chat in (table_id.chat, chat and chat.id):
            reply = _record(services, request, chat)
        else:
            reply = Reply(str(UnknownButton()))
        reply_to(services, request, reply, chat)


def _command(services: Services, command: Command, table_id: TableId) -> Reply:
    books, person, home, now = services.books, command.sender.person, table_id.chat, time.time()
    if command.name == "top":
        return Reply(page=top_page(books.book(home, now), now, books.utc_offset(home, now)))
    if command.name == "daily":
        return Reply(page=daily.group_page(services, command, home))
    if command.name == "forget":
        return standings.ask_to_forget(command, table_id)
    if command.name == "stats":
        chats = books.profile(person.id, now).chats if is_private(command.chat) else [home]
        found = (books.book(chat, now).find(person.id) for chat in chats)
        return Reply(page=stats_page(person.name, [member for member in found if member]))

    return standings.will_invite(books.change_book(home, lambda book: book.wait(person.id, person.name), now))


def note_left(services: Services, home: int, person: int) -> None:
    """Somebody who has left the group is not called to its next game, nor listed by its /daily."""
    with suppress(Unreadable):  # their seats must still be given up
        services.books.change_book(home, lambda book: book.note_left(person), time.time())


def _answer_about_erasing(services: Services, tap: Tap) -> Reply:
    assert tap.press
    if not standings.is_asked(tap):
        return standings.not_asked()
    reply, home = standings.kept(), tap.press.table.chat
    if standings.wants_erasing(tap):
        reply = standings.erased(
            [(found.kind, found.owner) for found in forget(services, tap.sender.id, home)], home
        )
    services.telegram.make(Delete(tap.message))
    return reply


def _record(services: Services, tap: Tap, chat: ChatState | None) -> Reply:
    press = tap.press
    assert press
    if not (record := services.books.record_if_readable(press.table, press.stamp, time.time())):
        return standings.no_record()
    if time.time() < record.secret_until:
        return standings.record_is_secret()
    book = services.books.book(press.table.chat, time.time())
    if not standings.may_have_record(tap.sender.id, record, press, chat, book):
        return standings.no_record()
    return standings.record_reply(record, press.stamp, book)
