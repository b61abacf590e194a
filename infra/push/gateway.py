"""Sockets that API Gateway's WebSocket API holds."""

import logging
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cached_property
from typing import Any

from infra.aws import clients

log = logging.getLogger(__name__)

AT_ONCE = 10
"""As many as botocore keeps connections for."""


class _Failed(Exception):
    """A call to API Gateway failed. The exception's text says how."""


class GatewaySockets:
    """Sends frames through API Gateway's management API, one call a socket, side by side."""

    def __init__(self, socket_url: str) -> None:
        self._endpoint, self._threads = socket_url.replace("ws", "http", 1), ThreadPoolExecutor(AT_ONCE)

    @cached_property
    def _client(self) -> Any:
        return clients.gateway(self._endpoint)

    def send(self, frames: Mapping[str, str]) -> Callable[[float], list[str]]:
        client = self._client  # making it is no part of the wait
        started = time.monotonic()

        def post(socket: str) -> bool:
            return _works(
                lambda: client.post_to_connection(ConnectionId=socket, Data=frames[socket].encode())
            )

        posts = {socket: self._threads.submit(post, socket) for socket in frames}

        def unreached(seconds: float) -> list[str]:
            done, _late = wait(posts.values(), max(0, started + seconds - time.monotonic()))
            return [socket for socket, post in posts.items() if post not in done or not post.result()]

        return unreached

    def close(self, socket: str) -> None:
        _works(lambda: self._client.delete_connection(ConnectionId=socket))


def _works(call: Callable[[], object]) -> bool:
    try:
        with clients.failing_as(_Failed, "A call to a socket"):
            call()
    except _Failed as failure:
        if "GoneException" not in str(failure):
            log.warning("%s", failure)
        return False
    return True
