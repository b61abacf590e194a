"""Sockets that this process holds, with aiohttp, in the place of API Gateway."""

import asyncio
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress

from aiohttp import WSMsgType, web

from bot.app.ports import LARGEST_FRAME
from infra.function_url import Function

PATH = "/socket"
FIRST_FRAME_SECONDS = 10
PING_SECONDS = 30

_open: dict[str, tuple[web.WebSocketResponse, asyncio.AbstractEventLoop]] = {}


class LocalSockets:
    """Hands each frame to the event loop that serves its socket, and waits for none."""

    def send(self, frames: Mapping[str, str]) -> Callable[[float], list[str]]:
        unreached = []
        for socket, frame in frames.items():
            if held := _open.get(socket):
                response, loop = held
                asyncio.run_coroutine_threadsafe(response.send_str(frame), loop)
            else:
                unreached.append(socket)
        return lambda seconds: unreached

    def close(self, socket: str) -> None:
        if held := _open.pop(socket, None):
            response, loop = held
            asyncio.run_coroutine_threadsafe(response.close(), loop)


def socket_url(app_url: str) -> str:
    return app_url and app_url.replace("http", "ws", 1) + PATH


def socket_route(function: Function) -> web.RouteDef:
    """Gives a socket's first frame to `function`, as API Gateway does. Anything further closes the socket."""

    async def hold(request: web.Request) -> web.WebSocketResponse:
        response = web.WebSocketResponse(max_msg_size=LARGEST_FRAME, heartbeat=PING_SECONDS)
        await response.prepare(request)
        socket = secrets.token_urlsafe(12)
        _open[socket] = response, asyncio.get_running_loop()
        try:
            with suppress(TimeoutError):
                first = await asyncio.wait_for(response.receive(), FIRST_FRAME_SECONDS)
                if first.type is WSMsgType.TEXT:
                    event = {"requestContext": {"connectionId": socket}, "body": first.data}
                    await asyncio.to_thread(function, event)
                    await response.receive()
        finally:
            _open.pop(socket, None)
        await response.close()
        return response

    return web.get(PATH, hold)
