"""Checks inline keyboards as Telegram does, and reads the deep links that their buttons may hold."""

import re

from infra.sandbox.errors import bad_request
from infra.sandbox.mini_apps import check_web_app
from infra.sandbox.model import Chat, Json, Keyboard

MOST_IN_ROW = 8
MOST_BUTTONS = 100
MOST_DATA_BYTES = 64
STYLES = ("danger", "success", "primary")

_ACTIONS = frozenset(
    {
        "callback_data",
        "url",
        "web_app",
        "copy_text",
        "disabled",
        "switch_inline_query",
        "switch_inline_query_current_chat",
    }
)
_DEEP_LINK = re.compile(r"(?:https?://)?t\.me/(\w+)\?(start|startapp)=([\w-]{1,64})", re.ASCII)


def start_parameter(url: str, username: str, kind: str = "start") -> str | None:
    """What the URL carries, if it is a well-formed `start` or `startapp` link to this bot."""
    link = _DEEP_LINK.fullmatch(url)
    return link[3] if link and (link[1].lower(), link[2]) == (username.lower(), kind) else None


def read_keyboard(markup: Json | None) -> Keyboard:
    rows = (markup or {}).get("inline_keyboard", [])
    if not isinstance(rows, list | tuple) or not all(isinstance(row, list | tuple) for row in rows):
        raise bad_request('field "inline_keyboard" of the InlineKeyboardMarkup must be an Array of Arrays')
    if any(len(row) > MOST_IN_ROW for row in rows) or sum(map(len, rows)) > MOST_BUTTONS:
        raise bad_request("reply markup is too long")
    return [[_button(button) for button in row] for row in rows if row]


def check_fits(keyboard: Keyboard, chat: Chat) -> None:
    if not chat.is_private and any("web_app" in button for row in keyboard for button in row):
        raise bad_request("BUTTON_TYPE_INVALID")


def _button(button: object) -> Json:
    unparsable = "can't parse inline keyboard button: "
    if not isinstance(button, dict) or not isinstance(button.get("text"), str) or not button["text"]:
        raise bad_request(unparsable + 'Can\'t find field "text"')
    if _ACTIONS.isdisjoint(button):
        raise bad_request(unparsable + "Text buttons are unallowed in the inline keyboard")
    if "style" in button and button["style"] not in STYLES:
        raise bad_request(unparsable + "Invalid button style specified")
    if "callback_data" in button:
        data = button["callback_data"]
        if not isinstance(data, str) or not 1 <= len(data.encode()) <= MOST_DATA_BYTES:
            raise bad_request("BUTTON_DATA_INVALID")
    if "url" in button and not str(button["url"]).startswith(("https://", "http://", "tg://", "t.me/")):
        raise bad_request("BUTTON_URL_INVALID")
    if "web_app" in button:
        check_web_app(button["web_app"], "inline keyboard button")
    return dict(button)
