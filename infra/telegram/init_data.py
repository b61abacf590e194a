"""Checks the initData with which Telegram vouches for whoever has opened a Mini App."""

import hmac
import json
from urllib.parse import parse_qsl

from bot.chat.inputs import Sender
from bot.text import known_language

GOOD_FOR = 86_400
LONGEST = 8_000


def vouched_for(init_data: str, token: str, now: float) -> Sender | None:
    """Whom this names, if it is signed for our bot and is under a day old."""
    if not token or len(init_data) > LONGEST or not init_data.isascii():
        return None
    fields = dict(parse_qsl(init_data, keep_blank_values=True))
    given = fields.pop("hash", "")
    signed = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
    key = hmac.digest(b"WebAppData", token.encode(), "sha256")
    if not hmac.compare_digest(given.encode(), hmac.digest(key, signed.encode(), "sha256").hex().encode()):
        return None
    try:
        is_fresh, user = now - int(fields["auth_date"]) <= GOOD_FOR, json.loads(fields["user"])
    except (KeyError, ValueError):
        return None
    match user:
        case {"id": int(person)} if person > 0 and is_fresh:
            language = known_language(str(user.get("language_code", "")))
            return Sender(person, str(user.get("first_name", "")), language)
    return None
