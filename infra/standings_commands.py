"""Requests that are answered from the books, and change no game."""

import time
from dataclasses import replace

from bot.chat import names
from bot.chat.actions.language import language_named, reply_language
from bot.chat.actions.moment import NotOurs, Reply
from bot.chat.buttons import IN_A_HAND, Press, Verb
from bot.chat.games import GAME_COMMANDS
from bot.chat.ids import TableId, is_private
from bot.chat.inputs import Command, PersonChanged, Request, Tap
from bot.chat.screens.standings import stats_page, top_page
from bot.chat.words import _, speaking
from bot.standings.book import Book
from bot.standings.profile import Profile
from bot.standings.records import record_file
from infra.storage.formats import Unreadable
from infra.telegram.replies import send_reply
from infra.transaction import TableTransaction, World

COMMANDS = ("top", "stats", "nextgame", "forget")


def is_for_clerk(request: Request) -> bool:
    if isinstance(request, Tap):
        return request.press is not None and request.press.verb is Verb.RECORD
    return request.name in COMMANDS


class Clerk:
    def __init__(self, world: World) -> None:
        self._world, self._books = world, world.books

    def with_profile(self, request: Request, table: TableId) -> Request:
        """A move reads no profile: its seat remembers the language."""
        sender = request.sender
        if not sender.id or (isinstance(request, Tap) and request.press and request.press.verb in IN_A_HAND):
            return request
        chosen = language_named(request) if is_private(request.chat) else None

        def note(profile: Profile) -> Profile:
            profile.language = chosen or profile.language
            if _may_leave_a_trace(request):
                profile.note_chat(table.chat)
            return profile

        try:
            profile = self._books.change_profile(sender.id, note, time.time())
        except Unreadable:
            return request  # no reason to keep anybody from playing
        if chosen:
            self._tell_tables(profile.chats, PersonChanged(sender.id, chosen))
        return replace(request, sender=replace(sender, chosen_language=profile.language))

    def answer(self, request: Request, table_id: TableId) -> None:
        table = self._world.tables.load(table_id, time.time()).table
        with speaking(reply_language(table, request)):
            if isinstance(request, Command):
                reply = self._command(request, table_id.chat)
            elif request.press and request.chat in (table_id.chat, table and table.chat):
                reply = self._record(request.press)
            else:
                reply = Reply(str(NotOurs()))
            send_reply(self._world.telegram, request, reply)

    def _command(self, command: Command, home: int) -> Reply:
        sender, in_private = command.sender, is_private(command.chat)
        if in_private and command.name in ("top", "nextgame"):
            return Reply(_("Send that in a group. Here, /stats shows your own record."))
        if command.name == "top":
            return Reply(page=top_page(self._books.book(home), time.time()))
        if not sender.id:
            return Reply(_("I cannot tell who you are when you write as the group."))
        if command.name == "forget":
            return self._forget(sender.id, home)
        name = names.tidy(sender.name)
        if command.name == "stats":
            chats = self._books.profile(sender.id).chats if in_private else [home]
            found = (self._books.book(chat).find(sender.id) for chat in chats)
            return Reply(page=stats_page(name, [member for member in found if member]))

        def wait(book: Book) -> None:
            book.enrol(sender.id, name).is_waiting = True

        self._books.change_book(home, wait, time.time())
        return Reply(_("I will mention you once, when a table next opens here."))

    def _forget(self, person: int, home: int) -> Reply:
        def erase(profile: Profile) -> None:
            profile.language, profile.chats = "", []

        chats = list({home, *self._books.profile(person).chats})
        self._tell_tables(chats, PersonChanged(person, is_forgotten=True))
        for chat in chats:
            self._books.change_book(chat, lambda book: book.forget(person), time.time())
        # Last, because it says where to look if this has to be tried again.
        self._books.change_profile(person, erase, time.time())
        return Reply(
            _("Your records are erased, in every chat. A match that you are still in will be counted.")
        )

    def _tell_tables(self, chats: list[int], news: PersonChanged) -> None:
        for chat in chats:
            for table in self._world.tables.in_chat(chat):
                try:
                    TableTransaction(self._world, table, news).run()
                except Unreadable:
                    continue  # its own players are told

    def _record(self, press: Press) -> Reply:
        record = self._books.record(press.table, press.stamp, time.time())
        if not record:
            return Reply(_("I have no record of that deal. Records are kept for 30 days."))
        return Reply(file=record_file(record, press.stamp, self._books.book(press.table.chat)))


def _may_leave_a_trace(request: Request) -> bool:
    if isinstance(request, Tap):
        return request.press is not None and request.press.verb in (Verb.JOIN, Verb.REMATCH)
    return request.name in (*GAME_COMMANDS, "join", "nextgame")
