"""Answers a group admin's /settings and its buttons, and passes each change on to the group's tables."""

import time
from functools import partial

from bot.chat.delivery.calls import Delete, Done, Edit
from bot.chat.inputs import Request, SettingsChanged, Tap
from bot.chat.reply import Declined, Reply, UnknownButton, try_again_shortly
from bot.chat.screen import PublicScreen
from bot.chat.screens.members import members_screen, question_screen
from bot.chat.screens.settings import choices_screen, setting_labels, settings_screen
from bot.chat.settings import choose, objection, taken_off
from bot.words.text import speaking
from infra.profiles import notify_tables
from infra.replies import reply_to
from infra.services import Services


def answer(services: Services, request: Request, home: int) -> None:
    """The sender's rank must have been looked up for this very request."""
    with speaking(request.sender.language):
        try:
            # An admin of one group could send a button that names another.
            if isinstance(request, Tap) and services.tables.home_of(request.chat, time.time()) != home:
                raise UnknownButton
            reply = objection(request) or _Settings(services, request, home).answer()
        except Declined as no:
            reply = Reply(str(no))
        reply_to(services, request, reply)


class _Settings:
    """One admin's command or tap. The message that holds the settings is stored nowhere."""

    def __init__(self, services: Services, request: Request, home: int) -> None:
        self._services, self._request, self._home, self._now = services, request, home, time.time()
        self._settings = services.books.settings(home, self._now)

    def answer(self) -> Reply:
        with speaking(self._language):
            if not isinstance(tap := self._request, Tap):
                return Reply(page=self._first_page())
            assert tap.press
            if tap.press.detail == "done":
                self._services.telegram.make(Delete(tap.message))
                return Reply()
            screen, reply = self._tapped(tap.press.detail)
            is_shown = isinstance(self._services.telegram.make(Edit("", tap.message, screen)), Done)
            return reply if is_shown or reply.text else Reply(try_again_shortly())

    @property
    def _language(self) -> str:
        return self._settings.language or self._request.sender.language

    def _first_page(self) -> PublicScreen:
        return settings_screen(self._home, self._settings, self._services.bot)

    def _tapped(self, detail: str) -> tuple[PublicScreen, Reply]:
        books, home, now = self._services.books, self._home, self._now
        match detail.split("/"):
            case [""]:
                return self._first_page(), Reply()
            case ["people", *span] if len(span) <= 2 and all(map(str.isdigit, span)):
                return members_screen(home, books.book(home, now), *map(int, span)), Reply()
            case ["ask", number] if number.isdigit():
                book = books.book(home, now)
                if member := book.numbered(int(number)):
                    return question_screen(home, member), Reply()
                return members_screen(home, book), taken_off(None)
            case ["off", number] if number.isdigit():
                member = books.change_book(home, lambda book: book.take_off(int(number)), now)
                return self._first_page(), taken_off(member)
            case [page] if screen := choices_screen(home, self._settings, page, now, self._services.bot):
                return screen, Reply()
            case [name, value]:
                return self._choose(name, value)
        raise UnknownButton

    def _choose(self, name: str, value: str) -> tuple[PublicScreen, Reply]:
        change = partial(choose, name=name, value=value)
        self._settings = self._services.books.change_settings(self._home, change, self._now)
        notify_tables(self._services, [self._home], SettingsChanged(self._settings))
        with speaking(self._language):
            return self._first_page(), Reply(setting_labels(self._settings)[name])
