"""Makes a deployment's calls to Telegram, which set or inspect the bot's webhook and menus."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TypeVar
from urllib.parse import urlsplit

from telegram import Bot, User, WebhookInfo
from telegram.error import BadRequest, InvalidToken, RetryAfter, TelegramError
from telegram.request import HTTPXRequest

from infra.deploy.errors import DeployError
from infra.telegram import mini_app
from infra.telegram.client import make_bot
from infra.telegram.menus import publish_menus
from infra.telegram.updates import ALLOWED_UPDATES

T = TypeVar("T")

GET_A_TOKEN = "Ask https://t.me/BotFather: /newbot makes a bot, and /token shows the token of one you have."
USUAL_CONNECTIONS = 40
_TIMEOUT_SECONDS = 20


class BadToken(DeployError):
    """Says that a bot token is malformed, or that Telegram refused it."""


@dataclass(frozen=True)
class BotApi:
    """Calls Telegram as one bot, and turns each failure into a `DeployError`."""

    token: str = field(repr=False)
    api_url: str

    @property
    def bot_id(self) -> str:
        """The same in every token of one bot."""
        return self.token.partition(":")[0]

    def me(self) -> User:
        return self._call("name the bot", lambda bot: bot.get_me())

    def webhook(self) -> WebhookInfo:
        return self._call("describe the webhook", lambda bot: bot.get_webhook_info())

    def set_webhook(self, url: str, secret: str, connections: int) -> None:
        self._call(
            "set the webhook",
            lambda bot: bot.set_webhook(
                url, secret_token=secret, allowed_updates=ALLOWED_UPDATES, max_connections=connections
            ),
        )

    def remove_webhook(self, url: str) -> None:
        """Remove the webhook, unless it has moved on to another address."""
        if url and self.webhook().url == url:
            self._call("remove the webhook", lambda bot: bot.delete_webhook())

    def publish_menus(self) -> None:
        self._call("set the command menus", publish_menus)

    def menu_button_address(self) -> str:
        return self._call("describe the menu button", mini_app.menu_button_address)

    def set_menu_button(self, app_url: str) -> None:
        self._call("set the menu button", lambda bot: mini_app.set_menu_button(bot, app_url))

    def reset_menu_button(self, app_url: str) -> None:
        """Reset the menu button, unless it has moved on to another address."""
        if app_url:
            self._call("reset the menu button", lambda bot: mini_app.reset_menu_button(bot, app_url))

    def _call(self, purpose: str, call: Callable[[Bot], Awaitable[T]]) -> T:
        """Errors lose their own text here, since it may quote the token."""
        if not re.fullmatch(r"[0-9]+:[A-Za-z0-9_-]+", self.token):
            raise BadToken(f"That is not a bot token, which reads like 123456:ABC-def. {GET_A_TOKEN}")

        async def connected() -> T:
            async with HTTPXRequest(
                connect_timeout=_TIMEOUT_SECONDS, read_timeout=_TIMEOUT_SECONDS
            ) as request:
                return await call(make_bot(self.token, self.api_url, request))

        try:
            return asyncio.run(connected())
        except InvalidToken:
            raise BadToken(f"Telegram refused the token. {GET_A_TOKEN}") from None
        except BadRequest as error:
            reason = error.message.replace(self.token, "…")
            raise DeployError(f"Telegram would not {purpose}: {reason}.") from None
        except RetryAfter:
            raise DeployError(f"Telegram would not {purpose} so soon again. Wait a minute.") from None
        except TelegramError as error:
            raise DeployError(
                f"Cannot reach Telegram at {host_of(self.api_url)} to {purpose} ({type(error).__name__})."
                " Check the connection."
            ) from None


def host_of(url: str) -> str:
    """All that may be shown of someone else's webhook: many have the token in their path."""
    return urlsplit(url).hostname or "an unreadable address"
