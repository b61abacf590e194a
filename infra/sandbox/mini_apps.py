"""Checks the address of a Mini App, and signs the initData that it is opened with, as Telegram does."""

import hmac
import json
import re
import secrets
import time
from urllib.parse import quote, urlencode

from infra.sandbox.errors import bad_request
from infra.sandbox.model import Person

# Telegram's test servers take plain HTTP too. We take it from this machine alone.
_ADDRESS = re.compile(r"https://[^\s/]\S*|http://(127\.0\.0\.1|localhost)(:\d+)?(/\S*)?")


def check_web_app(web_app: object, button: str) -> None:
    """Refuse the `web_app` field of this kind of button unless it holds an address that Telegram takes."""
    if not isinstance(web_app, dict) or not isinstance(url := web_app.get("url"), str):
        raise bad_request(f"can't parse {button}: Can't find field \"url\"")
    if not _ADDRESS.fullmatch(url):
        raise bad_request(f"{button} Web App URL '{url}' is invalid: Only HTTPS links are allowed")


def signed_init_data(token: str, person: Person, fields: dict[str, str]) -> str:
    user = {name: value for name, value in person.json().items() if name != "is_bot"}
    fields = {
        "user": json.dumps(user, ensure_ascii=False, separators=(",", ":")).replace("/", r"\/"),
        "auth_date": str(int(time.time())),
        # Only Telegram has the key for this one, which is for third parties. The hash covers it.
        "signature": secrets.token_urlsafe(64),
        **fields,
    }
    text = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
    key = hmac.digest(b"WebAppData", token.encode(), "sha256")
    return urlencode({**fields, "hash": hmac.digest(key, text.encode(), "sha256").hex()}, quote_via=quote)
