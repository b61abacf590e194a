"""Answers the table page's calls under `/api/`, and its socket. `docs/table-page.md` lists them."""

import json
import time
from contextlib import suppress
from hashlib import blake2s
from http import HTTPStatus

from bot.app.app import App
from bot.app.documents import Unreadable
from bot.app.page_calls import PageCall, TurnedDown, no_such_table, unreadable_table, usual_key
from bot.app.push import LONGEST_PUSH
from bot.chat.inputs import Sender
from bot.games.page import Object
from bot.page.requests import BadRequest, Seen
from bot.page.result import score_json
from bot.page.table import rules_json
from bot.table.ids import PageKey
from bot.text import speaking
from infra import metrics
from infra.settings import Settings
from infra.telegram.init_data import vouched_for
from infra.web.http import Reply, Request, json_reply, reply
from infra.wiring import wire

LARGEST_BODY = 4_000
LOOK_AGAIN_EVERY = 30
"""Seconds. An ETag lasts no longer, so that a poll gets to note that its player is there."""


def serve(request: Request, settings: Settings) -> Reply:
    """Raises `Retry` if the call should be made again."""
    scheme, _space, init_data = request.header("authorization").partition(" ")
    sender = vouched_for(init_data.strip(), settings.token, time.time()) if scheme.lower() == "tma" else None
    if not sender:
        reason = {"reason": "The initData is missing, wrong or over a day old."}
        return json_reply(request, HTTPStatus.UNAUTHORIZED, reason, www_authenticate="tma")
    with speaking(sender.language):
        try:
            return _route(request, sender, wire(settings).app)
        except BadRequest as bad:
            return json_reply(request, HTTPStatus.BAD_REQUEST, {"reason": str(bad)})
        except (TurnedDown, Unreadable) as error:
            no = error if isinstance(error, TurnedDown) else unreadable_table()
            return json_reply(request, no.status, {"reason": str(no), **no.more})


def greet(request: Request, settings: Settings) -> Reply:
    """For a socket's first frame. Unless that has initData and a table's key, the socket is closed."""
    app, is_accepted = wire(settings).app, False
    assert app.sockets
    try:
        with metrics.entry("socket"), suppress(BadRequest, TurnedDown, Unreadable):
            body = _body(request)
            sender = vouched_for(str(body.get("initData")), settings.token, time.time())
            if sender and (key := PageKey.parse(str(body.get("key")))):
                is_accepted = PageCall(app, sender, key, Seen()).listen(request.socket)
    finally:
        if is_accepted:
            app.sockets.send({request.socket: json.dumps({"socket": request.socket})})(LONGEST_PUSH)
        else:
            app.sockets.close(request.socket)
    return reply(request, HTTPStatus.OK)


def _route(request: Request, sender: Sender, app: App) -> Reply:
    def call(key: str) -> PageCall:
        numbers = (request.query.get(name, "") for name in Seen._fields)
        seen = Seen(*(int(text) if text.isdecimal() and len(text) < 16 else 0 for text in numbers))
        if parsed := PageKey.parse(key):
            return PageCall(app, sender, parsed, seen)
        raise no_such_table()

    match request.method, request.path.split("/")[2:]:
        case "GET", ["table"]:
            answer: Object = {"key": str(usual_key(app, sender))}
        case "GET", ["table", key]:
            return _poll(request, call(key), f"{key} {sender.id} {sender.language}")
        case "GET", ["table", key, "rules"]:
            answer = call(key).read(rules_json)
        case "GET", ["table", key, "score"]:
            answer = call(key).read(score_json)
        case "POST", ["table", key, route]:
            body = _body(request)
            with metrics.entry("page"):
                answer = call(key).post(route, body)
        case _:
            raise TurnedDown(HTTPStatus.NOT_FOUND, "There is no such route.")
    return json_reply(request, HTTPStatus.OK, answer)


def _poll(request: Request, call: PageCall, about: str) -> Reply:
    """While the stored item is unchanged, it is not even unpacked."""
    item, now = call.item(), time.time()
    # With the key in it, a table's tag cannot be made up by somebody who lacks that key.
    tagged = f"{about} {now // LOOK_AGAIN_EVERY}".encode() + (item.body if item else b"")
    tag = f'"{blake2s(tagged, digest_size=9).hexdigest()}"'
    if item and not item.is_expired(now) and tag == request.header("if-none-match").removeprefix("W/"):
        return reply(request, HTTPStatus.NOT_MODIFIED, etag=tag)
    return json_reply(request, HTTPStatus.OK, call.poll(item), etag=tag)


def _body(request: Request) -> Object:
    try:
        if len(body := request.body()) > LARGEST_BODY:
            raise TurnedDown(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"A body is at most {LARGEST_BODY} bytes.")
        value = json.loads(body or "{}")
    except (ValueError, RecursionError):
        raise BadRequest("the body is not JSON, or is nested too deeply") from None
    if not isinstance(value, dict):
        raise BadRequest("the body is not a JSON object")
    return value
