"""Lambda's events, and the responses to them."""

import hmac
import json
import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from bot.app.ports import Alarm, Retry
from infra import logs
from infra.settings import Settings
from infra.telegram.updates import NotAnUpdate, update_number
from infra.web import api
from infra.web.http import Reply, Request, reply
from infra.wiring import wire, with_secrets

log = logging.getLogger(__name__)

SECRET_HEADER = "x-telegram-bot-api-secret-token"
LARGEST_BODY = 1_000_000


def webhook(event: Mapping[str, Any], settings: Settings) -> Reply:
    """Telegram's updates may come to any path but the table page's."""
    logs.set_up()
    request = Request(event)
    try:
        if request.socket:
            return api.greet(request, with_secrets(settings))
        if request.path.split("/")[1:2] == ["api"]:
            return api.serve(request, with_secrets(settings))
        return reply(request, _take_update(request, with_secrets(settings)))
    except Retry as error:
        log.warning("To be tried again: %s", error)
    except Exception as error:
        logs.failure(log, "A request could not be answered", error)
    return reply(request, HTTPStatus.SERVICE_UNAVAILABLE)


def _take_update(request: Request, settings: Settings) -> HTTPStatus:
    given, secret = request.header(SECRET_HEADER), settings.webhook_secret
    if not secret or not hmac.compare_digest(given.encode(errors="replace"), secret.encode()):
        return HTTPStatus.UNAUTHORIZED
    try:
        body = request.body()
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
        raise
    except Exception as error:
        # Our own fault would only come again, and Telegram would hold up the chat for a day.
        logs.failure(log, "An update was dropped", error)
    return HTTPStatus.OK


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
    except Retry as error:
        log.warning("To be tried again: %s", error)
        return False
    except Exception as error:
        logs.failure(log, "An alarm failed", error)
        return False
    return True
