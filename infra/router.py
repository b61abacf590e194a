"""Takes an update or an alarm to the tables that it concerns."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.chat.actions.hosting import admins_matter
from bot.chat.actions.moment import NotOurs, Reply
from bot.chat.ids import TableId, is_private
from bot.chat.inputs import BotStatus, ChatMoved, Command, Input, Request, Tap, Update, Wake
from bot.chat.respond import table_named
from bot.chat.screens.help import not_allowed, unreadable
from bot.chat.words import speaking
from infra import metrics
from infra.alarms.alarm import Alarm, AlarmError
from infra.standings_commands import Clerk, is_for_clerk
from infra.storage.formats import NewerFormat, Unreadable
from infra.storage.store import StoreError
from infra.telegram.replies import send_reply
from infra.telegram.updates import read_update
from infra.transaction import TableTransaction, World

log = logging.getLogger(__name__)


class Retry(Exception):
    """Something could not be saved, or an alarm could not be set: deliver the input again."""


class Router:
    """Holds no state of its own, and is safe to share between threads."""

    def __init__(self, world: World, allowed_chats: frozenset[int] | None = None) -> None:
        self._world = world
        self._clerk = Clerk(world)
        self._allowed_chats = allowed_chats

    def update(self, update: object) -> None:
        event = read_update(update, self._world.bot)
        language = event.sender.language if isinstance(event, Request | BotStatus) else ""
        with metrics.entry(event), speaking(language):
            if event:
                self._take(event)

    def _take(self, event: Update) -> None:
        if not self._is_allowed(event):
            if not isinstance(event, BotStatus) or event.just_added:
                send_reply(self._world.telegram, event, Reply(not_allowed(event.chat), alert=True))
        elif isinstance(event, Tap) and not event.press:
            send_reply(self._world.telegram, event, Reply(str(NotOurs())))
        else:
            with self._guarded(event):
                for table in self._tables_for(event):
                    with self._guarded(event):
                        self._bring(event, table)

    def _bring(self, event: Update, table: TableId) -> None:
        if isinstance(event, Request):
            event = self._with_rank(self._clerk.with_profile(event, table))
            if is_for_clerk(event):
                self._clerk.answer(event, table)
                return
        TableTransaction(self._world, table, event).run()

    def wake(self, alarm: Alarm) -> None:
        if table := TableId.parse(alarm.table):
            with metrics.entry(event := Wake(alarm.due)), self._guarded(event):
                TableTransaction(self._world, table, event).run()

    @contextmanager
    def _guarded(self, event: Input) -> Iterator[None]:
        try:
            yield
        except (StoreError, AlarmError) as error:
            log.warning("To be tried again: %s", error)
            raise Retry from None
        except Unreadable as error:
            log.error("A stored table cannot be read: %s", error)
            send_reply(
                self._world.telegram, event, Reply(unreadable(isinstance(error, NewerFormat)), alert=True)
            )

    def _is_allowed(self, event: Update) -> bool:
        if self._allowed_chats is None or event.chat in self._allowed_chats:
            return True
        # An allowed group's table goes on in the private chat, and under a supergroup's new id.
        named = table_named(event)
        return named is not None and named.chat in self._allowed_chats

    def _tables_for(self, event: Update) -> list[TableId]:
        tables = self._world.tables
        if named := table_named(event):
            return [named]
        home = tables.home_of(event.chat)
        if isinstance(event, Command):
            return [TableId(home, event.topic)]
        if isinstance(event, ChatMoved):
            tables.point(event.new_chat, home)
        found = tables.in_chat(home)
        if isinstance(event, BotStatus) and event.just_added and TableId(home) not in found:
            found.append(TableId(home))
        return found

    def _with_rank(self, request: Request) -> Request:
        sender = request.sender
        if not admins_matter(request) or not sender.id or is_private(request.chat):
            return request
        is_admin = self._world.telegram.is_admin(request.chat, sender.id)
        return replace(request, sender=replace(sender, is_admin=is_admin))
