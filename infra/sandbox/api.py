"""Serves the local Telegram as the Bot API, over HTTP on loopback."""

import asyncio
import contextlib
import threading
from collections.abc import AsyncIterator, Iterator

from aiohttp import web

from infra.sandbox.errors import ApiError, bad_request
from infra.sandbox.files import LARGEST_UPLOAD, File
from infra.sandbox.model import Json
from infra.sandbox.params import decode
from infra.sandbox.telegram import LocalTelegram

LOOPBACK = "127.0.0.1"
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


@contextlib.asynccontextmanager
async def listening(app: web.Application, port: int = 0) -> AsyncIterator[str]:
    """Serve an app on loopback, and give its base URL. Port 0 picks a free one."""
    # No access log, because the token is in each URL.
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, LOOPBACK, port).start()
        yield f"http://{LOOPBACK}:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()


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
