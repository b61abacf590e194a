"""Decodes the parameters of a Bot API call, which arrive as JSON values or as the strings of a form."""

import contextlib
import json
from collections.abc import Mapping
from typing import Any

from infra.sandbox.errors import bad_request
from infra.sandbox.model import Json

_INTEGERS = frozenset(
    {
        "cache_time",
        "chat_id",
        "ephemeral_message_id",
        "limit",
        "max_connections",
        "message_id",
        "message_thread_id",
        "offset",
        "receiver_user_id",
        "timeout",
        "user_id",
    }
)
_FLAGS = frozenset({"disable_notification", "drop_pending_updates", "protect_content", "show_alert"})
_STRUCTURES: dict[str, type | tuple[type, ...]] = {
    "allowed_updates": (list, tuple),
    "caption_entities": (list, tuple),
    "commands": (list, tuple),
    "entities": (list, tuple),
    "ephemeral_message_parameters": dict,
    "link_preview_options": dict,
    "menu_button": dict,
    "reply_markup": dict,
    "reply_parameters": dict,
    "scope": dict,
}


def decode(params: Mapping[str, Any]) -> Json:
    """Never fails: what cannot be read stays a string, for `check` or the method to refuse."""
    return {name: _value(name, value) for name, value in params.items() if value is not None}


def check(params: Json) -> None:
    for name in params.keys() & _STRUCTURES.keys():
        if not isinstance(params[name], _STRUCTURES[name]):
            raise bad_request(f"can't parse {name.replace('_', ' ')} JSON object")


def _value(name: str, value: object) -> object:
    if not isinstance(value, str):
        return value
    if name in _FLAGS:
        return value.lower() in ("true", "yes", "1")
    if name in _INTEGERS or name in _STRUCTURES:
        with contextlib.suppress(ValueError):
            return int(value) if name in _INTEGERS else json.loads(value)
    return value
