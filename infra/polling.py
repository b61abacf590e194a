"""The bot on one machine: updates by long polling, tables and alarms in SQLite."""

import asyncio
import contextlib
import logging
import re
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, cast
from urllib.parse import urlsplit

from telegram import Bot
from telegram.error import BadRequest, Conflict, InvalidToken, RetryAfter, TelegramError

from bot.app.ports import AlarmError, Retry
from infra import logs
from infra.alarms.sqlite import SqliteAlarms
from infra.function_url import function_url
from infra.loopback import listening
from infra.push.local import socket_route, socket_url
from infra.router import Router
from infra.settings import Settings
from infra.storage.sqlite_file import raise_if_damaged
from infra.telegram.client import seconds_to_wait
from infra.telegram.menus import publish_menus
from infra.telegram.mini_app import main_app_advice, reset_menu_button, set_menu_button
from infra.telegram.updates import ALLOWED_UPDATES
from infra.web import routes
from infra.wiring import wire

log = logging.getLogger(__name__)

LONG_POLL = 25
REPLY_WAIT = 5
RING_EVERY = 0.25
FIRST_PAUSE = 1.0
LONGEST_PAUSE = 30.0

_TOKEN = re.compile(r"\d+:[\w-]+", re.ASCII)
_REFUSED = "Telegram refused the token. Check TELEGRAM_BOT_TOKEN against the one that @BotFather gave you."


class CannotPoll(Exception):
    """Its text is for the person at the terminal, and never holds the token."""


class PollingBot(Bot):
    """A bot that fetches updates as plain JSON, just as a webhook gets them."""

    async def next_update(self, offset: int | None, wait: int) -> dict[str, Any] | None:
        """Confirm the updates before `offset`, and wait up to `wait` seconds for another."""
        # Not get_updates(), which fails for good at an update that the library cannot parse.
        query = {"offset": offset, "limit": 1, "timeout": wait, "allowed_updates": ALLOWED_UPDATES}
        updates = await self._post("getUpdates", query, read_timeout=wait + REPLY_WAIT)
        return next(iter(cast(list[dict[str, Any]], updates)), None)


async def poll(settings: Settings, *, take_over: bool, port: int, tell: Callable[[str], None]) -> None:
    """Serve until cancelled, or until the database is found damaged. `port` is for the table page."""
    async with connected(settings) as bot:
        # A shell that is set up for deploying must not lead this to the deployed tables,
        # nor let updates in by the page's port.
        settings = replace(
            settings,
            username=bot.username,
            socket_url=socket_url(settings.app_url),
            table_name="",
            queue_url="",
            secrets_parameter="",
            webhook_secret="",
        )
        router = wire(settings)
        webhook = partial(routes.webhook, settings=settings)
        page = function_url(webhook, socket_route(webhook))
        async with listening(page, port) if settings.app_url else contextlib.nullcontext() as local_url:
            await _claim_updates(bot, take_over)
            await _publish(bot, settings.app_url)
            async with ringing(settings.sqlite_path, router):
                tell(f"@{bot.username} is dealing, and keeps its games in {settings.sqlite_path}")
                tell(f"Add it to a group: https://t.me/{bot.username}?startgroup=play")
                if local_url:
                    tell(f"Table page: have your proxy or tunnel pass {settings.app_url} to {local_url}")
                    tell(main_app_advice(bot.bot, settings.app_url))
                tell("Ctrl-C stops it.")
                await _Receiver(bot, router).run()


@contextlib.asynccontextmanager
async def connected(settings: Settings) -> AsyncIterator[PollingBot]:
    """A bot that knows its username. Errors lose their own text here, since it may quote the token."""
    if not _TOKEN.fullmatch(settings.token):
        raise CannotPoll("TELEGRAM_BOT_TOKEN is not a bot token, which reads like 123456:ABC-def.")
    try:
        async with PollingBot(settings.token, base_url=f"{settings.api_url}/bot") as bot:
            yield bot
    except InvalidToken:
        raise CannotPoll(_REFUSED) from None
    except Conflict:
        raise CannotPoll("Another program has taken this bot's updates, by polling or a webhook.") from None
    except TelegramError as error:
        host = urlsplit(settings.api_url).hostname or "TELEGRAM_API_URL"
        raise CannotPoll(
            f"Cannot reach Telegram at {host} ({type(error).__name__}). Check the connection and try again."
        ) from None


@contextlib.asynccontextmanager
async def ringing(sqlite_path: str, router: Router) -> AsyncIterator[None]:
    """Wake the router for its alarms, for as long as the block lasts.

    Ends the block with `DamagedFile` once an alarm, or anything else, has met damage in the database.
    """
    alarms = SqliteAlarms(sqlite_path)

    async def ring() -> None:
        while True:
            try:
                await asyncio.to_thread(alarms.ring, time.time(), router.wake)
            except AlarmError as error:
                log.warning("The alarms could not be read: %s", error)
            raise_if_damaged(Path(sqlite_path))
            await asyncio.sleep(RING_EVERY)

    try:
        async with asyncio.TaskGroup() as tasks:
            ringer = tasks.create_task(ring())
            yield
            ringer.cancel()
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None


async def _claim_updates(bot: Bot, take_over: bool) -> None:
    webhook = (await bot.get_webhook_info()).url
    if not webhook:
        return
    if not take_over:
        # Only the host: many webhooks have the token in their path.
        raise CannotPoll(
            f"@{bot.username} already has a webhook, at {urlsplit(webhook).hostname}, and polling would cut"
            " it off. Use another bot, or pass --take-over (make run ARGS=--take-over)."
        )
    await bot.delete_webhook()


async def _publish(bot: Bot, app_url: str) -> None:
    try:
        await publish_menus(bot)
        await (_offer_page(bot, app_url) if app_url else reset_menu_button(bot))
    except TelegramError as error:
        log.warning("The menus were not published: %s", type(error).__name__)


async def _offer_page(bot: Bot, app_url: str) -> None:
    try:
        await set_menu_button(bot, app_url)
    except BadRequest:
        # It would refuse every message with a button to that address too.
        raise CannotPoll(
            f"Telegram will not open {app_url}. Set APP_URL to a public HTTPS address."
        ) from None


class _Receiver:
    """Handles updates one at a time. Fetching each confirms the last, so even a crash repeats only one."""

    def __init__(self, bot: PollingBot, router: Router) -> None:
        self._bot = bot
        self._router = router
        self._offset: int | None = None

    async def run(self) -> None:
        try:
            # Leaving this block waits for the update in hand, which can then be confirmed.
            with ThreadPoolExecutor(1) as worker:
                await self._receive(worker)
        except asyncio.CancelledError:
            await self._confirm()
            raise

    async def _receive(self, worker: ThreadPoolExecutor) -> None:
        pause = FIRST_PAUSE
        while True:
            try:
                if update := await self._bot.next_update(self._offset, LONG_POLL):
                    await asyncio.wrap_future(worker.submit(self._handle, update))
            except (InvalidToken, Conflict):
                raise
            except (TelegramError, Retry) as error:
                wait = seconds_to_wait(error) if isinstance(error, RetryAfter) else pause
                log.warning("Polling met %s; trying again in %g s", type(error).__name__, wait)
                await asyncio.sleep(wait)
                pause = min(2 * pause, LONGEST_PAUSE)
            else:
                pause = FIRST_PAUSE

    def _handle(self, update: dict[str, Any]) -> None:
        try:
            self._router.update(update)
        except Retry as error:
            log.warning("To be tried again: %s", error)
            raise
        except Exception as error:
            # It would fail the same way each time, and hold up every chat behind it.
            logs.failure(log, "An update was dropped", error)
        self._offset = update["update_id"] + 1

    async def _confirm(self) -> None:
        if self._offset is None:
            return
        try:
            await self._bot.next_update(self._offset, wait=0)
        except TelegramError as error:
            log.warning("The last update may come again: confirming it met %s", type(error).__name__)
