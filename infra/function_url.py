"""Stands in for a Lambda's Function URL off AWS: HTTP requests become events, and results become replies."""

import asyncio
import base64
import logging
from collections.abc import Callable, Mapping
from typing import Any

from aiohttp import web

from infra import logs

log = logging.getLogger(__name__)

Event = dict[str, Any]
Function = Callable[[Event], Mapping[str, Any]]


def function_url(function: Function, *routes: web.RouteDef) -> web.Application:
    """An application that gives every request to `function`, in a thread, but for those of `routes`."""

    async def invoke(request: web.Request) -> web.Response:
        headers = {name: ",".join(request.headers.getall(name)) for name in request.headers}
        url = request.rel_url
        event = request_event(
            request.method, url.raw_path, headers, await request.read(), url.raw_query_string
        )
        try:
            return _response(await asyncio.to_thread(function, event))
        except Exception as error:
            logs.failure(log, "A request failed", error)
            raise web.HTTPBadGateway from None

    app = web.Application()
    app.add_routes(routes)
    app.router.add_route("*", "/{path:.*}", invoke)
    return app


def request_event(
    method: str, path: str, headers: Mapping[str, str], body: bytes = b"", query: str = ""
) -> Event:
    """A request in the Function URL's payload format 2.0."""
    event: Event = {
        "version": "2.0",
        "rawPath": path,
        "rawQueryString": query,
        "headers": {name.lower(): value for name, value in headers.items()},
        "requestContext": {"http": {"method": method, "path": path}},
        "isBase64Encoded": False,
    }
    try:
        return {**event, "body": body.decode()} if body else event
    except UnicodeDecodeError:
        return {**event, "body": base64.b64encode(body).decode(), "isBase64Encoded": True}


def _response(result: Mapping[str, Any]) -> web.Response:
    body = result.get("body") or ""
    content = base64.b64decode(body) if result.get("isBase64Encoded") else body.encode()
    return web.Response(status=result["statusCode"], headers=result.get("headers"), body=content)
