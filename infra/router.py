"""Routes each Telegram update and each timer's alarm to the card tables that it concerns."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from bot.chat import which_table
from bot.chat.buttons import ABOUT_ONESELF, Verb
from bot.chat.delivery.calls import Delete, Refused
from bot.chat.games import GAME_COMMANDS
from bot.chat.handlers.solo import wants_daily
from bot.chat.ids import Address, TableId, is_basic_group, is_private, is_supergroup
from bot.chat.inputs import (
    BotStatus,
    ChatMoved,
    Command,
    Input,
    MemberLeft,
    PinAnnounced,
    Request,
    Tap,
    Update,
    Wake,
    table_named,
)
from bot.chat.reply import EarlierGame, Reply, UnknownButton
from bot.chat.respond import admins_matter
from bot.chat.screens.help import not_allowed
from bot.chat.settings import USUAL_GAME, is_about_settings, usual_game
from bot.chat.standings import is_about_standings, review_asked_for
from bot.words.text import speaking
from infra import daily, metrics, recovery, settings_command, standings_commands
from infra.alarms.alarm import Alarm, AlarmError
from infra.profiles import with_chosen_language
from infra.services import Services
from infra.storage.items import Unreadable
from infra.storage.store import StoreError
from infra.telegram.replies import send_reply
from infra.telegram.updates import read_update
from infra.transaction import process
from infra.whereabouts import tables_near

log = logging.getLogger(__name__)


class Retry(Exception):
    """Something could not be saved, or an alarm could not be set: deliver the input again."""


class Router:
    """The bot's one way in, for updates and alarms alike.

    It holds no state, and is safe to share between threads.
    """

    def __init__(self, services: Services, allowed_chats: frozenset[int] | None = None) -> None:
        self.services = services
        self._allowed_chats = allowed_chats

    def update(self, update: object) -> None:
        event = read_update(update, self.services.bot)
        language = event.sender.language if isinstance(event, Request | BotStatus) else ""
        with metrics.entry(event), speaking(language):
            if event:
                with self._storage_errors_handled(event):
                    self._route(event)

    def wake(self, alarm: Alarm) -> None:
        if table := TableId.parse(alarm.table):
            with metrics.entry(event := Wake(alarm.due)), self._storage_errors_handled(event):
                process(self.services, table, event)

    def _route(self, event: Update) -> None:
        telegram = self.services.telegram
        if not self._is_allowed(event):
            if not isinstance(event, BotStatus) or event.just_added:
                send_reply(telegram, event, Reply(not_allowed(event.chat), alert=True))
        elif isinstance(event, Tap) and not event.press:
            send_reply(telegram, event, Reply(str(UnknownButton())))
        elif isinstance(event, Tap) and event.press and event.press.verb is Verb.START_AFRESH:
            recovery.start_afresh(self.services, event)
        elif isinstance(event, Tap) and event.press and event.press.verb is Verb.COMMAND:
            self._to_chosen_table(event, event.press.table)
        elif isinstance(event, Command) and which_table.needs_a_table(event):
            self._to_table_meant(event)
        elif not isinstance(event, PinAnnounced) or self._has_to_stay(event):
            for table in self._tables_for(event):
                with self._storage_errors_handled(event):
                    self._to_table(event, table)

    def _has_to_stay(self, line: PinAnnounced) -> bool:
        """Delete the line that announces a pin. The tables need to know only if that is not allowed."""
        return isinstance(self.services.telegram.make(Delete(Address(line.chat, line.message))), Refused)

    def _to_table_meant(self, command: Command) -> None:
        near = {chat.table_id: chat for chat in tables_near(self.services, command.sender.id)}
        chats = [chat for chat in near.values() if chat.is_among(self._allowed_chats)]
        first, *others = which_table.tables_meant(command, chats)
        if not others:
            self._to_table(command, first)
            return
        with speaking(with_chosen_language(self.services, command, first).sender.language):
            question = which_table.ask_which(command, [near[table] for table in (first, *others)])
        send_reply(self.services.telegram, command, question)

    def _to_chosen_table(self, tap: Tap, table: TableId) -> None:
        telegram = self.services.telegram
        command = which_table.command_chosen(tap, self.services.tables.load(table, time.time()).chat)
        send_reply(telegram, tap, Reply() if command else Reply(str(EarlierGame())))
        if command:
            self._to_table(command, table)
            telegram.make(Delete(tap.message))

    def _to_table(self, event: Update, table: TableId) -> None:
        if isinstance(event, Command) and event.name in (USUAL_GAME, *GAME_COMMANDS):
            event = self._ready_to_open(event, table.chat)
        if isinstance(event, Request):
            event = self._with_admin_status(with_chosen_language(self.services, event, table))
            if is_about_standings(event):
                standings_commands.answer(self.services, event, table)
                return
            if is_about_settings(event):
                settings_command.answer(self.services, event, table.chat)
                return
            if press := review_asked_for(event):
                from infra import review  # only this button pays for the import

                review.answer(self.services, event, press)
                return
            if wants_daily(event):
                event = self._ready_for_daily(event)
        process(self.services, table, event)

    def _ready_for_daily(self, request: Request) -> Request:
        if isinstance(request, Command):
            daily.note_group_of_link(self.services, request)
        today = daily.today_for(self.services, request.sender.id)
        return replace(request, sender=replace(request.sender, today=today))

    def _ready_to_open(self, command: Command, home: int) -> Command:
        """Look up what a new table needs to know, and which game /play stands for."""
        services = self.services
        if not is_private(command.chat):
            command = replace(
                command,
                settings=services.books.settings_if_readable(home, time.time()),
                has_main_app=bool(services.app_url) and services.telegram.has_main_app(),
            )
        return replace(command, name=usual_game(command.settings)) if command.name == USUAL_GAME else command

    @contextmanager
    def _storage_errors_handled(self, event: Input) -> Iterator[None]:
        try:
            try:
                yield
            except Unreadable as found:
                recovery.report(self.services, event, found)
        except (StoreError, AlarmError) as error:
            log.warning("To be tried again: %s", error)
            raise Retry from None

    def _is_allowed(self, event: Update) -> bool:
        allowed = self._allowed_chats
        if allowed is None or event.chat in allowed:
            return True
        if (named := table_named(event)) and named.chat != event.chat:
            # An allowed chat's table goes on in the private chat, and under a supergroup's new id.
            return named.chat in allowed
        if is_private(event.chat):
            return isinstance(event, Request) and self._is_guest(event, allowed)
        # Only a basic group changes its id, so most lists spare a stranger's chat even this one read.
        if is_supergroup(event.chat) and any(map(is_basic_group, allowed)):
            with suppress(Unreadable):
                return self.services.tables.home_of(event.chat, time.time()) in allowed
        return False

    def _is_guest(self, request: Request, allowed: frozenset[int]) -> bool:
        """Whoever has followed an allowed person's link may do all but open a table."""
        if isinstance(request, Command) and request.name in (*GAME_COMMANDS, USUAL_GAME, "invite", "daily"):
            return False
        if isinstance(request, Tap) and not (request.press and request.press.verb in ABOUT_ONESELF):
            return False
        if hosts := set(filter(is_private, allowed)):
            with suppress(Unreadable):
                return not hosts.isdisjoint(self.services.books.profile(request.sender.id, time.time()).chats)
        return False

    def _tables_for(self, event: Update) -> list[TableId]:
        tables = self.services.tables
        if named := table_named(event):
            return [named]
        home = tables.home_of(event.chat, time.time())
        if isinstance(event, Command):
            return [TableId(home, event.topic)]
        if isinstance(event, ChatMoved):
            tables.point(event.new_chat, home)
        if isinstance(event, MemberLeft):
            standings_commands.note_left(self.services, home, event.member)
        found = tables.in_chat(home)
        if isinstance(event, BotStatus) and event.just_added and TableId(home) not in found:
            found.append(TableId(home))
        return found

    def _with_admin_status(self, request: Request) -> Request:
        sender = request.sender
        if not admins_matter(request) or not sender.id or is_private(request.chat):
            return request
        is_admin = self.services.telegram.is_admin(request.chat, sender.id)
        return replace(request, sender=replace(sender, is_admin=is_admin))
