"""Serves the sandbox page over HTTP: its files, what its phones show, and what people do on them."""

import asyncio
from importlib import resources

from aiohttp import web
from aiohttp.typedefs import Handler

from infra.loopback import LOOPBACK
from infra.sandbox.chat_methods import LONGEST_TEXT, REPLY_WINDOW
from infra.sandbox.model import Json
from infra.sandbox.phones import Phones
from infra.sandbox.webhook_sender import WebhookSender

_CONTENT_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_IMPOSSIBLE = "That cannot be done on this phone."


def site(phones: Phones, sender: WebhookSender, app_url: str) -> web.Application:
    """`app_url` is the origin of the table page, which the phones may frame."""

    async def state(request: web.Request) -> web.Response:
        if request.query.get("since") == str(phones.revision):
            return web.Response(status=204)
        return web.json_response(phones.snapshot())

    async def act(request: web.Request) -> web.Response:
        """Replies once the bot has dealt with the action, so that the reply shows its outcome."""
        try:
            update = _perform(phones, await request.json())
        except (ValueError, LookupError):
            raise web.HTTPBadRequest(text=_IMPOSSIBLE) from None
        answer = None
        if update:
            await asyncio.wait([sender.send(update)], timeout=REPLY_WINDOW)
            if tap := update.get("callback_query"):
                answer = phones.telegram.answer_to(tap["id"])
        return web.json_response({"state": phones.snapshot(), "answer": answer._asdict() if answer else None})

    async def open_app(request: web.Request) -> web.Response:
        try:
            action = await request.json()
            person = phones.telegram.people[action["person"]]
            url = phones.telegram.open_app(person, phones.chats(person)[action["chat"]], action["button"])
        except (ValueError, LookupError, TypeError):
            raise web.HTTPBadRequest(text=_IMPOSSIBLE) from None
        return web.json_response({"state": phones.snapshot(), "answer": {"url": url}})

    async def upload(request: web.Request) -> web.Response:
        where = request.match_info
        try:
            person = phones.telegram.people[int(where["person"])]
            file = phones.seen(person, where["chat"])[int(where["serial"])].file
        except (ValueError, LookupError):
            file = None
        if file is None:
            raise web.HTTPNotFound
        content_type = "image/png" if file.size else "application/octet-stream"
        return web.Response(body=file.content, content_type=content_type)

    async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
        policy = f"default-src 'self'; frame-src {app_url}; frame-ancestors 'none'"
        response.headers.update(
            {
                "Content-Security-Policy": policy,
                "Cache-Control": "no-store",
                "X-Content-Type-Options": "nosniff",
            }
        )

    app = web.Application(middlewares=[local_only])
    app.on_response_prepare.append(add_headers)
    app.add_routes(
        [
            web.get("/state", state),
            web.post("/act", act),
            web.post("/open", open_app),
            web.get("/uploads/{person}/{chat}/{serial}", upload),
            web.get("/", _file),
            web.get("/{name}", _file),
        ]
    )
    return app


def _perform(phones: Phones, action: object) -> Json | None:
    telegram = phones.telegram
    match action:
        case {"do": "add"}:
            return phones.add_person()
        case {"do": "promote"}:
            return phones.promote_bot()
        case {"do": "language", "person": int(person_id), "language": str(language)}:
            phones.set_language(telegram.people[person_id], language)
            return None
        case {"do": "follow", "person": int(person_id), "url": str(url)}:
            return telegram.follow(telegram.people[person_id], url)
        case {"do": "say", "person": int(person_id), "chat": str(chat), "text": str(text)}:
            person = telegram.people[person_id]
            if 0 < len(text.strip()) <= LONGEST_TEXT:
                return phones.say(person, phones.chats(person)[chat], text)
        case {
            "do": "tap",
            "person": int(person_id),
            "chat": str(chat),
            "message": int(serial),
            "data": str(data),
        }:
            person = telegram.people[person_id]
            seen = phones.seen(person, chat)
            # The bot may have deleted the message since the page drew it.
            return telegram.tap_data(person, seen[serial], data) if serial in seen else None
    raise ValueError("not an action")


async def _file(request: web.Request) -> web.Response:
    files = {file.name: file for file in (resources.files("infra.sandbox") / "page").iterdir()}
    name = request.match_info.get("name", "index.html")
    content_type = _CONTENT_TYPES.get(name.rpartition(".")[2])
    if name not in files or content_type is None:
        raise web.HTTPNotFound
    return web.Response(body=files[name].read_bytes(), content_type=content_type, charset="utf-8")


@web.middleware
async def local_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Keeps out other sites that are open in the same browser, DNS rebinding included."""
    host = request.headers.get("Host", "")
    own_origin = f"http://{host}"
    local = host.partition(":")[0].lower() in (LOOPBACK, "localhost")
    if not local or request.headers.get("Origin", own_origin) != own_origin:
        raise web.HTTPForbidden(text="The sandbox answers only its own page, on this machine.")
    return await handler(request)
