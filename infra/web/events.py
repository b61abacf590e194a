"""Lambda's events, and the responses to them."""

import base64
import hmac
import json
import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from infra import logs
from infra.alarms.alarm import Alarm
from infra.router import Retry
from infra.settings import Settings
from infra.telegram.updates import NotAnUpdate, update_number
from infra.wiring import wire, with_secrets

log = logging.getLogger(__name__)

SECRET_HEADER = "x-telegram-bot-api-secret-token"
LARGEST_BODY = 1_000_000


def webhook(event: Mapping[str, Any], settings: Settings) -> dict[str, Any]:
    logs.set_up()
    try:
        status = _take_update(event, with_secrets(settings))
    except Exception as error:
        logs.failure(log, "The bot could not start", error)
        status = HTTPStatus.SERVICE_UNAVAILABLE
    return {"statusCode": status.value, "headers": {"content-type": "text/plain"}, "body": ""}


def _take_update(event: Mapping[str, Any], settings: Settings) -> HTTPStatus:
    if not _knows_secret(event.get("headers") or {}, settings.webhook_secret):
        return HTTPStatus.UNAUTHORIZED
    try:
        body = _body(event)
        if len(body) > LARGEST_BODY:
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE
        update = json.loads(body)
        update_number(update)
    except (ValueError, RecursionError, NotAnUpdate):
        return HTTPStatus.BAD_REQUEST
    router = wire(settings)
    try:
        router.update(update)
    except Retry:
        return HTTPStatus.SERVICE_UNAVAILABLE
    except Exception as error:
        # Our own fault would only come again, and Telegram would hold up the chat for a day.
        logs.failure(log, "An update was dropped", error)
    return HTTPStatus.OK


def _knows_secret(headers: Mapping[str, Any], secret: str) -> bool:
    given = next((str(value) for name, value in headers.items() if name.lower() == SECRET_HEADER), "")
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode()) and bool(secret)


def _body(event: Mapping[str, Any]) -> bytes:
    body = str(event.get("body") or "")
    return base64.b64decode(body) if event.get("isBase64Encoded") else body.encode()


def clock(event: Mapping[str, Any], settings: Settings) -> dict[str, Any]:
    """Names the alarms that SQS should deliver again."""
    logs.set_up()
    records = event.get("Records") or []
    failed = [record.get("messageId") for record in records if not _ring(record.get("body") or "", settings)]
    return {"batchItemFailures": [{"itemIdentifier": message} for message in failed]}


def _ring(body: str, settings: Settings) -> bool:
    try:
        alarm = Alarm.parse(body)
    except (ValueError, RecursionError):
        log.error("A message on the clock's queue is not an alarm")
        return True
    try:
        wire(with_secrets(settings)).wake(alarm)
    except Retry:
        return False
    except Exception as error:
        logs.failure(log, "An alarm failed", error)
        return False
    return True
