"""Serves an aiohttp application to this machine alone."""

import contextlib
from collections.abc import AsyncIterator

from aiohttp import web

LOOPBACK = "127.0.0.1"


@contextlib.asynccontextmanager
async def listening(app: web.Application, port: int = 0) -> AsyncIterator[str]:
    """Serve an app on loopback, and give its base URL. Port 0 picks a free one."""
    # No access log, because a URL may hold the token or a table's key.
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, LOOPBACK, port).start()
        yield f"http://{LOOPBACK}:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()
