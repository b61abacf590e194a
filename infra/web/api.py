"""Answers the table page's calls under `/api/`. `docs/table-page.md` lists them."""

import json
import secrets
import time
from http import HTTPStatus

from bot.chat.ids import PageKey, TableId
from bot.chat.inputs import Sender
from bot.chat.screens.help import not_allowed
from bot.chat.state import ChatState
from bot.page.parts import Object
from bot.page.refusals import unreadable_table
from bot.page.requests import BadRequest
from bot.page.score import score_json
from bot.page.table import rules_json
from bot.words.text import plain, speaking
from infra import metrics
from infra.page_transaction import commit
from infra.settings import Settings
from infra.storage.items import Unreadable
from infra.telegram.init_data import vouched_for
from infra.web.http import Reply, Request, json_reply
from infra.web.table_call import Declined, TableCall, no_such_table
from infra.whereabouts import tables_near
from infra.wiring import wire

LARGEST_BODY = 4_000


def serve(request: Request, settings: Settings) -> Reply:
    """Raises `StoreError` or `AlarmError` if the call should be made again."""
    scheme, _space, init_data = request.header("authorization").partition(" ")
    sender = vouched_for(init_data.strip(), settings.token, time.time()) if scheme.lower() == "tma" else None
    if not sender:
        reason = {"reason": "The initData is missing, wrong or over a day old."}
        return json_reply(request, HTTPStatus.UNAUTHORIZED, reason, www_authenticate="tma")
    with speaking(sender.language):
        try:
            return _route(request, sender, settings)
        except BadRequest as bad:
            return json_reply(request, HTTPStatus.BAD_REQUEST, {"reason": str(bad)})
        except Declined as no:
            return json_reply(request, no.status, {"reason": str(no)})
        except Unreadable:
            reason = {"reason": unreadable_table()}
            return json_reply(request, HTTPStatus.NOT_FOUND, reason)


def _route(request: Request, sender: Sender, settings: Settings) -> Reply:
    def call(key: str) -> TableCall:
        if parsed := PageKey.parse(key):
            return TableCall(request, sender, parsed, settings)
        raise no_such_table()

    match request.method, request.path.split("/")[2:]:
        case "GET", ["table"]:
            return json_reply(request, HTTPStatus.OK, {"key": str(_own_table(sender, settings).page_key)})
        case "GET", ["table", key]:
            return call(key).poll()
        case "GET", ["table", key, "rules"]:
            return call(key).read(rules_json)
        case "GET", ["table", key, "score"]:
            return call(key).read(score_json)
        case "POST", ["table", key, route]:
            body = _body(request)
            with metrics.entry("page"):
                return call(key).post(route, body)
    raise Declined(HTTPStatus.NOT_FOUND, "There is no such route.")


def _body(request: Request) -> Object:
    try:
        if len(body := request.body()) > LARGEST_BODY:
            raise Declined(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"A body is at most {LARGEST_BODY} bytes.")
        value = json.loads(body or "{}")
    except (ValueError, RecursionError):
        raise BadRequest("the body is not JSON, or is nested too deeply") from None
    if not isinstance(value, dict):
        raise BadRequest("the body is not a JSON object")
    return value


def _own_table(sender: Sender, settings: Settings) -> ChatState:
    """The game in which this person sits that was played last, or else their private chat's table."""
    services, now, own = wire(settings).services, time.time(), TableId(sender.id)
    playing = [
        chat
        for chat in tables_near(services, sender.id)
        if chat.page_secret
        and chat.table.is_on
        and sender.id in chat.players
        and chat.is_among(settings.allowed_chats)
    ]
    if playing:
        return max(playing, key=lambda chat: chat.table.clock.active)

    def load() -> tuple[ChatState, int]:
        chat, version = services.tables.load(own, now)
        chat = chat or ChatState.new(own, own.chat, now)
        if not chat.is_among(settings.allowed_chats):
            raise Declined(HTTPStatus.FORBIDDEN, plain(not_allowed(own.chat)))
        return chat, version

    return commit(services, load, lambda chat: chat.make_page_key(secrets.token_bytes(32)))
