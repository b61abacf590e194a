"""Reads a Function URL's event as a request, and writes the reply in the form that Lambda takes."""

import base64
import gzip
import json
from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, TypeAlias
from urllib.parse import parse_qsl

Reply: TypeAlias = dict[str, Any]

SMALLEST_TO_COMPRESS = 1000


@dataclass(frozen=True)
class Request:
    """One HTTP request. Header names are in lower case."""

    event: Mapping[str, Any]

    @property
    def method(self) -> str:
        return str(self.event.get("requestContext", {}).get("http", {}).get("method", "POST"))

    @property
    def socket(self) -> str:
        """Its id, if this is no request but a frame from one of API Gateway's sockets."""
        return str(self.event.get("requestContext", {}).get("connectionId", ""))

    @property
    def path(self) -> str:
        return str(self.event.get("rawPath") or "/")

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(str(self.event.get("rawQueryString") or "")))

    def header(self, name: str) -> str:
        headers = self.event.get("headers") or {}
        return next((str(value) for key, value in headers.items() if key.lower() == name), "")

    def body(self) -> bytes:
        """Raises `ValueError` if it is not the base64 that it claims to be."""
        body = str(self.event.get("body") or "")
        return base64.b64decode(body) if self.event.get("isBase64Encoded") else body.encode()


def reply(
    request: Request, status: HTTPStatus, text: str = "", kind: str = "text/plain", **more: str
) -> Reply:
    """`more` is further headers, with `_` for `-`. Nothing is cached unless they say so."""
    headers = {
        "content-type": f"{kind}; charset=utf-8",
        "cache-control": "no-store",
        "x-content-type-options": "nosniff",
        **{name.replace("_", "-"): value for name, value in more.items()},
    }
    if len(text) < SMALLEST_TO_COMPRESS or "gzip" not in request.header("accept-encoding"):
        return {"statusCode": status.value, "headers": headers, "body": text}
    return {
        "statusCode": status.value,
        "headers": headers | {"content-encoding": "gzip", "vary": "accept-encoding"},
        "body": base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode(),
        "isBase64Encoded": True,
    }


def json_reply(request: Request, status: HTTPStatus, value: object, **more: str) -> Reply:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return reply(request, status, text, "application/json", **more)
