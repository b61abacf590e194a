"""Builds the router from the settings, choosing AWS's services or else this machine's.

It is kept for later invocations.
"""

import hmac
import re
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING

from bot.app.app import App
from bot.app.ports import Alarms, Sockets, Store
from infra.metrics import TimedAlarms, TimedStore
from infra.router import Router
from infra.settings import Settings, SettingsError

if TYPE_CHECKING:
    from infra.telegram.client import Telegram

_APP_URL = re.compile(
    r"(https://[\w.-]+|https?://(127\.0\.0\.1|localhost))(:\d{1,5})?(/[\w.~%/-]*)?", re.ASCII
)

# Adapters are imported only when chosen, because imports are most of a cold start.


@lru_cache(maxsize=4)
def with_secrets(settings: Settings) -> Settings:
    if not settings.secrets_parameter or (settings.token and settings.webhook_secret):
        return settings
    from infra.aws.clients import read_secrets

    token, secret = read_secrets(settings.secrets_parameter)
    return replace(settings, token=settings.token or token, webhook_secret=settings.webhook_secret or secret)


@lru_cache(maxsize=4)
def wire(settings: Settings) -> Router:
    if not settings.token:
        raise SettingsError("TELEGRAM_BOT_TOKEN is not set")
    if settings.app_url and not _APP_URL.fullmatch(settings.app_url):
        raise SettingsError(
            "APP_URL takes an HTTPS address with no login, query or fragment, such as"
            " https://cards.example.com. Telegram opens no other, and plain HTTP is only for loopback."
        )
    connect = cache(partial(_telegram, settings))
    app = App(
        TimedStore(_store(settings)),
        TimedAlarms(_alarms(settings)),
        connect,
        settings.username or connect().username(),
        settings.private_hands,
        settings.app_url,
        hmac.digest(settings.token.encode(), b"deal of the day", "sha256").hex(),
        settings.allowed_chats,
        settings.monthly_deals,
        _sockets(settings),
    )
    return Router(app)


def _telegram(settings: Settings) -> "Telegram":
    from infra.telegram import client

    return client.Telegram(client.make_bot(settings.token, settings.api_url))


def _sockets(settings: Settings) -> Sockets | None:
    if not settings.socket_url:
        return None
    if settings.table_name:
        from infra.push.gateway import GatewaySockets

        return GatewaySockets(settings.socket_url)
    from infra.push.local import LocalSockets

    return LocalSockets()


def _store(settings: Settings) -> Store:
    if settings.table_name:
        from infra.storage.dynamo import DynamoStore

        return DynamoStore(settings.table_name)
    if settings.sqlite_path:
        from infra.storage.sqlite import SqliteStore

        return SqliteStore(settings.sqlite_path)
    raise SettingsError("neither TABLE_NAME nor SQLITE_PATH is set")


def _alarms(settings: Settings) -> Alarms:
    if settings.queue_url:
        from infra.alarms.sqs import SqsAlarms

        return SqsAlarms(settings.queue_url)
    if settings.sqlite_path:
        from infra.alarms.sqlite import SqliteAlarms

        return SqliteAlarms(settings.sqlite_path)
    raise SettingsError("neither CLOCK_QUEUE_URL nor SQLITE_PATH is set")
