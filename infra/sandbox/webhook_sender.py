"""Delivers the local Telegram's updates to the bot's webhook, as Lambda Function URL events."""

import asyncio
import json
import logging
from collections import defaultdict

from infra.function_url import Function, request_event
from infra.sandbox.model import Json
from infra.sandbox.telegram import LocalTelegram

log = logging.getLogger(__name__)

TAP_RETRY_SECONDS = 150
MESSAGE_RETRY_SECONDS = 24 * 3600
FIRST_PAUSE = 2.0
LONGEST_PAUSE = 64.0


class WebhookSender:
    """Posts updates to a webhook as Telegram does: in order for each chat or user, retrying failures."""

    def __init__(self, telegram: LocalTelegram, webhook: Function, secret: str) -> None:
        self._telegram = telegram
        self._webhook = webhook
        self._secret = secret
        self._queues: defaultdict[tuple[str, int], asyncio.Lock] = defaultdict(asyncio.Lock)
        # The event loop holds its tasks only weakly.
        self._deliveries: set[asyncio.Task[None]] = set()

    def send(self, update: Json) -> asyncio.Task[None]:
        delivery = asyncio.create_task(self._deliver(update))
        self._deliveries.add(delivery)
        delivery.add_done_callback(self._deliveries.discard)
        return delivery

    async def _deliver(self, update: Json) -> None:
        [content] = (value for name, value in update.items() if name != "update_id")
        if "callback_query" in update:
            queue, retry_seconds = ("user", content["from"]["id"]), TAP_RETRY_SECONDS
        else:
            queue, retry_seconds = ("chat", content["chat"]["id"]), MESSAGE_RETRY_SECONDS
        clock = asyncio.get_running_loop().time
        give_up, pause = clock() + retry_seconds, 0.0
        async with self._queues[queue]:
            while not await asyncio.to_thread(self._post, update) and clock() + pause < give_up:
                await asyncio.sleep(pause)
                pause = min(max(2 * pause, FIRST_PAUSE), LONGEST_PAUSE)

    def _post(self, update: Json) -> bool:
        headers = {"content-type": "application/json", "x-telegram-bot-api-secret-token": self._secret}
        try:
            response = self._webhook(request_event("POST", "/", headers, json.dumps(update).encode()))
        except Exception:
            log.exception("The webhook raised an error, which Lambda would turn into a 502")
            return False
        if not 200 <= response["statusCode"] < 300:
            return False
        body = response.get("body") or ""
        if body.startswith("{") and "method" in (call := json.loads(body)):
            self._telegram.call(call.pop("method"), call)
        return True
