"""Keeps a chat playing when an item of its cannot be read: tells it so, and carries out Start afresh."""

import logging
import secrets
import time
from contextlib import suppress

from bot.chat.delivery.calls import Delete
from bot.chat.ids import TableId, is_private
from bot.chat.inputs import BotStatus, Command, Input, Request, Tap, table_named
from bot.chat.reply import Reply, UnknownButton
from bot.chat.screens import recovery
from bot.chat.screens.help import help_page
from bot.chat.screens.recovery import Stored
from bot.chat.state import ChatState
from bot.standings.book import Book
from bot.standings.profile import Profile
from bot.table.state import GroupSettings
from infra.replies import reply_to
from infra.services import Services
from infra.storage.books import expiry
from infra.storage.formats import pack
from infra.storage.items import KEPT_FOR, Unreadable, set_aside
from infra.storage.store import Conflict

log = logging.getLogger(__name__)


def report(services: Services, event: Input, found: Unreadable) -> None:
    """Name the item in the log, and tell whoever is waiting for an answer what they can do."""
    log.error("A stored item cannot be read: %s", found)
    if isinstance(event, Command) and event.name in ("help", "start") and not table_named(event):
        reply_to(services, event, Reply(page=help_page(event.chat, services.bot)))
    elif isinstance(event, Request) or (isinstance(event, BotStatus) and event.just_added):
        kind, owner, topic = found.kind, found.owner, found.key.sk.partition("#")[2]
        if kind is Stored.PROFILE or _is_own(services, event.chat, owner):
            topic = topic or str(event.topic or 0 if isinstance(event, Request) else 0)
            reply = recovery.offer(kind, found.is_newer, TableId(owner, int(topic)))
        else:
            reply = recovery.elsewhere(kind, found.is_newer, owner)
        reply_to(services, event, reply)


def _is_own(services: Services, chat: int, owner: int) -> bool:
    with suppress(Unreadable):
        return owner in (chat, services.tables.home_of(chat, time.time()))
    return owner == chat


def start_afresh(services: Services, tap: Tap) -> None:
    """Anyone in a chat may replace its table, each their own profile, and an admin the rest."""
    assert tap.press
    table_id, telegram = tap.press.table, services.telegram
    kind = Stored(tap.press.detail) if tap.press.detail in list(Stored) else None
    is_own = (
        table_id.chat == tap.sender.id
        if kind is Stored.PROFILE
        else _is_own(services, tap.chat, table_id.chat)
    )
    if not kind or not is_own:
        reply = Reply(str(UnknownButton()))
    elif kind.needs_admin and not is_private(tap.chat) and not telegram.is_admin(tap.chat, tap.sender.id):
        reply = recovery.admins_only(kind)
    else:
        is_replaced = _replace(services, kind, table_id, tap.chat)
        if is_replaced:
            news = recovery.started_afresh(kind, tap.sender.person.name, tap.chat, services.bot)
            telegram.say(tap.place, news)
        telegram.make(Delete(tap.message))
        reply = Reply() if is_replaced else recovery.nothing_wrong()
    reply_to(services, tap, reply)


def _replace(services: Services, kind: Stored, table_id: TableId, chat: int) -> bool:
    """Only an item that is still unreadable is replaced, so an old button or a second tap is harmless."""
    now, owner = time.time(), table_id.chat
    readers = {
        Stored.HOME: services.tables.home_of,
        Stored.BOOK: services.books.book,
        Stored.SETTINGS: services.books.settings,
        Stored.PROFILE: services.books.profile,
    }
    try:
        services.tables.load(table_id, now) if kind is Stored.TABLE else readers[kind](owner, now)
    except Unreadable as found:
        with suppress(Conflict):
            aside = set_aside(services.store, found, *_fresh(kind, table_id, chat, now), now)
            log.warning("Started afresh. The old item is kept at pk=%s sk=%s", *aside)
            return True
    return False


def _fresh(kind: Stored, table_id: TableId, chat: int, now: float) -> tuple[bytes, int | None]:
    """A new item's body and expiry."""
    # Old buttons and records hold the lost item's stamps and member numbers, so count on from far away.
    far_away = 10**8 + secrets.randbelow(8 * 10**8)
    if kind is Stored.HOME:
        return str(chat).encode(), None
    if kind is Stored.TABLE:
        state = ChatState.new(table_id, chat, now)
        state.table.counter = far_away
        return pack(state), int(now + KEPT_FOR)
    if kind is Stored.BOOK:
        return pack(book := Book(numbers_used=far_away)), expiry(book, now)
    if kind is Stored.SETTINGS:
        return pack(GroupSettings()), expiry(GroupSettings(), now)
    return pack(Profile()), expiry(Profile(), now)
