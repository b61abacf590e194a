"""Serves the local Telegram as the Bot API, over HTTP on loopback."""

import asyncio
import contextlib
import threading
from collections.abc import Iterator

from aiohttp import web

from infra.loopback import listening
from infra.sandbox.errors import ApiError, bad_request
from infra.sandbox.files import LARGEST_UPLOAD, File
from infra.sandbox.model import Json
from infra.sandbox.params import decode
from infra.sandbox.telegram import LocalTelegram

_POLL_SECONDS = 0.02


def bot_api(telegram: LocalTelegram) -> web.Application:
    async def call(request: web.Request) -> web.Response:
        try:
            if request.match_info["token"] != telegram.token:
                raise ApiError(401, "Unauthorized")
            params = await _params(request)
        except ApiError as error:
            return web.json_response(error.reply, status=error.status)
        method = request.match_info["method"]
        status, reply = await asyncio.to_thread(telegram.call, method, params)
        timeout = params.get("timeout")
        if method.lower() == "getupdates" and reply.get("result") == [] and isinstance(timeout, int):
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(timeout):
                    while not telegram.pending and not telegram.webhook_url:
                        await asyncio.sleep(_POLL_SECONDS)
            status, reply = telegram.perform(method, params)
        return web.json_response(reply, status=status)

    app = web.Application(client_max_size=LARGEST_UPLOAD)
    app.router.add_route("*", "/bot{token}/{method}", call)
    return app


@contextlib.contextmanager
def serving(telegram: LocalTelegram) -> Iterator[str]:
    """Serve the Bot API from a thread, and give the value for TELEGRAM_API_URL."""
    loop = asyncio.new_event_loop()
    server = listening(bot_api(telegram))
    thread = threading.Thread(target=loop.run_forever, name="local-telegram", daemon=True)
    thread.start()
    try:
        url = asyncio.run_coroutine_threadsafe(server.__aenter__(), loop).result()
        try:
            yield url
        finally:
            asyncio.run_coroutine_threadsafe(server.__aexit__(None, None, None), loop).result()
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


async def _params(request: web.Request) -> Json:
    try:
        body = await (request.json() if request.content_type == "application/json" else _form(request))
        return decode({**request.query, **body})
    except (ValueError, TypeError):
        raise bad_request("can't parse the request's body") from None


async def _form(request: web.Request) -> Json:
    return {
        name: File(value.filename, value.file.read()) if isinstance(value, web.FileField) else value
        for name, value in (await request.post()).items()
    }
