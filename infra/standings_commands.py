"""Looks up and changes what is stored for /top, /stats, /nextgame, /forget and the Record button."""

import logging
import time
from contextlib import suppress

from bot.chat import standings
from bot.chat.buttons import Press
from bot.chat.handlers.language import reply_language
from bot.chat.ids import TableId, is_private
from bot.chat.inputs import Command, PersonChanged, Request
from bot.chat.reply import Reply, UnknownButton
from bot.chat.screens.standings import stats_page, top_page
from bot.chat.words import speaking
from bot.standings.book import Book
from bot.standings.profile import Profile
from infra.profiles import notify_tables
from infra.services import Services
from infra.storage.items import Unreadable
from infra.telegram.replies import send_reply

log = logging.getLogger(__name__)


def answer(services: Services, request: Request, table_id: TableId) -> None:
    chat = None
    with suppress(Unreadable):  # it is wanted only for its language
        chat = services.tables.load(table_id, time.time()).chat
    with speaking(reply_language(chat, request)):
        if isinstance(request, Command):
            reply = standings.objection(request) or _command(services, request, table_id.chat)
        elif request.press and request.chat in (table_id.chat, chat and chat.id):
            reply = _record(services, request.press)
        else:
            reply = Reply(str(UnknownButton()))
        send_reply(services.telegram, request, reply)


def _command(services: Services, command: Command, home: int) -> Reply:
    books, person, now = services.books, command.sender.person, time.time()
    if command.name == "top":
        return Reply(page=top_page(books.book(home, now), now))
    if command.name == "forget":
        return _forget(services, person.id, home)
    if command.name == "stats":
        chats = books.profile(person.id, now).chats if is_private(command.chat) else [home]
        found = (books.book(chat, now).find(person.id) for chat in chats)
        return Reply(page=stats_page(person.name, [member for member in found if member]))

    def wait(book: Book) -> None:
        book.enrol(person.id, person.name).is_waiting = True

    books.change_book(home, wait, now)
    return standings.will_invite()


def _forget(services: Services, person: int, home: int) -> Reply:
    def erase(profile: Profile) -> None:
        profile.language, profile.chats = "", []

    books = services.books
    chats = list({home, *books.profile(person, time.time()).chats})
    notify_tables(services, chats, PersonChanged(person, is_forgotten=True))
    for chat in chats:
        books.change_book(chat, lambda book: book.forget(person), time.time())
    # Last, because it says where to look if this has to be tried again.
    books.change_profile(person, erase, time.time())
    return standings.erased()


def _record(services: Services, press: Press) -> Reply:
    try:
        record = services.books.record(press.table, press.stamp, time.time())
    except Unreadable as error:
        log.error("A stored item cannot be read: %s", error)
        record = None
    if not record:
        return standings.no_record()
    return standings.record_reply(record, press.stamp, services.books.book(press.table.chat, time.time()))
