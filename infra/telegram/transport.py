"""Sends python-telegram-bot's calls over urllib3 on Lambda, since boto3 has loaded it anyway.

The default, httpx, imports three more packages at every cold start and doubles the cost of a call.
"""

import asyncio
import logging
import os
import ssl
import time
from typing import Any

import certifi
import urllib3
from telegram.error import NetworkError
from telegram.request import BaseRequest, RequestData

CONNECTIONS_KEPT = 6
"""As many as calls are made at once, or each move would shake hands again."""


class Urllib3Request(BaseRequest):
    def __init__(self, call_seconds: float, idle_seconds: float) -> None:
        # Its warning of a malformed reply quotes the URL, and so the token.
        logging.getLogger("urllib3.connection").setLevel(logging.ERROR)
        authorities = os.environ.get("SSL_CERT_FILE") or certifi.where()
        self._pools = urllib3.PoolManager(
            headers={"User-Agent": self.USER_AGENT},
            # One context for all connections, since reading the authorities costs as much as two moves.
            ssl_context=ssl.create_default_context(cafile=authorities),
            timeout=urllib3.Timeout(total=call_seconds),
            maxsize=CONNECTIONS_KEPT,
            retries=False,  # a message must not be posted twice
        )
        self._call_seconds, self._idle_seconds = call_seconds, idle_seconds
        self._last_used = time.time()

    @property
    def read_timeout(self) -> float:
        return self._call_seconds

    async def initialize(self) -> None:
        pass

    async def shutdown(self) -> None:
        self._pools.clear()

    async def do_request(
        self, url: str, method: str, request_data: RequestData | None = None, *_: Any, **_timeouts: Any
    ) -> tuple[int, bytes]:
        now = time.time()
        if now > self._last_used + self._idle_seconds:
            # It may have been dropped without a word, and the call would then wait out its time.
            self._pools.clear()
        self._last_used = now
        return await asyncio.to_thread(self._send, url, method, request_data or RequestData())

    def _send(self, url: str, method: str, data: RequestData) -> tuple[int, bytes]:
        files: dict[str, Any] = data.multipart_data
        try:
            response = self._pools.request_encode_body(
                method, url, data.json_parameters | files, encode_multipart=bool(files)
            )
        except urllib3.exceptions.HTTPError as error:
            raise NetworkError(type(error).__name__) from None
        return response.status, response.data
