"""Starts the sandbox: an imitation of Telegram, the unchanged bot, and a web page of phones to play on."""

import asyncio
import contextlib
import os
import secrets
import tempfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from infra.function_url import Event, function_url
from infra.loopback import LOOPBACK, listening
from infra.polling import connected, ringing
from infra.push.local import socket_route, socket_url
from infra.sandbox.api import serving
from infra.sandbox.phones import Phones
from infra.sandbox.site import local_only, site
from infra.sandbox.telegram import LocalTelegram
from infra.sandbox.webhook_sender import WebhookSender
from infra.settings import Settings
from infra.telegram.menus import publish_menus
from infra.telegram.mini_app import set_menu_button, table_page_url
from infra.telegram.updates import ALLOWED_UPDATES
from infra.web import routes
from infra.wiring import wire


@contextlib.contextmanager
def sandboxed(*, rate_limit: bool) -> Iterator[tuple[Phones, Settings]]:
    """Starts the imitation of Telegram. Gives its phones, and bot settings that ignore the environment."""
    telegram = LocalTelegram()
    telegram.allowed_updates = list(ALLOWED_UPDATES)
    if not rate_limit:
        telegram.group_limit = None
    # httpx would send even loopback requests through the shell's proxy.
    os.environ["no_proxy"] = LOOPBACK
    with (
        tempfile.TemporaryDirectory(prefix="thirteen-", ignore_cleanup_errors=True) as folder,
        serving(telegram) as api_url,
    ):
        settings = Settings(
            token=telegram.token,
            username=telegram.username,
            webhook_secret=secrets.token_urlsafe(),
            api_url=api_url,
            sqlite_path=str(Path(folder, "sandbox.sqlite3")),
        )
        yield Phones(telegram), settings


async def serve_page(
    phones: Phones, settings: Settings, port: int, tell: Callable[[str], None], *, main_app: bool
) -> None:
    """Serve until cancelled."""

    def webhook(event: Event) -> Mapping[str, Any]:
        return routes.webhook(event, settings)

    # The table page has a port of its own, so that it and the phones are as far apart as in Telegram.
    table_page = function_url(webhook, socket_route(webhook))
    table_page.middlewares.append(local_only)
    async with listening(table_page) as app_url:
        settings = replace(settings, app_url=app_url, socket_url=socket_url(app_url))
        phones.telegram.main_web_app = table_page_url(app_url) if main_app else ""
        router = wire(settings)
        sender = WebhookSender(phones.telegram, webhook, settings.webhook_secret)
        loop = asyncio.get_running_loop()
        phones.telegram.tell_bot = lambda update: loop.call_soon_threadsafe(sender.send, update)
        async with connected(settings) as bot:
            await publish_menus(bot)
            await set_menu_button(bot, app_url)
        async with (
            listening(site(phones, sender, app_url), port) as url,
            ringing(settings.sqlite_path, router),
        ):
            if added := phones.telegram.add_bot(phones.group):
                sender.send(added)
            tell(f"The sandbox is at {url}/")
            tell("Nothing leaves this machine, and nothing is kept. Ctrl-C stops it.")
            await asyncio.Event().wait()
