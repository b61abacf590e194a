"""Implements the local Telegram's Bot API methods for the bot's profile, menus, webhook and polling."""

import json
import re

from infra.sandbox.errors import ApiError, bad_request, not_found
from infra.sandbox.mini_apps import check_web_app
from infra.sandbox.model import Json
from infra.sandbox.state import TelegramState

MOST_COMMANDS = 100
MOST_UPDATES = 100
LONGEST_COMMAND_DESCRIPTION = 256
LONGEST_DESCRIPTION = 512
LONGEST_SHORT_DESCRIPTION = 120

_COMMAND = re.compile(r"[a-z0-9_]{1,32}")
_SECRET = re.compile(r"[A-Za-z0-9_-]{0,256}")


def get_me(state: TelegramState, params: Json) -> Json:
    return {
        **state.bot.json(),
        "can_join_groups": True,
        "can_read_all_group_messages": not state.privacy,
        "has_main_web_app": bool(state.main_web_app),
    }


def set_my_commands(state: TelegramState, params: Json) -> bool:
    commands = list(params.get("commands", ()))
    if len(commands) > MOST_COMMANDS:
        raise bad_request("BOT_COMMANDS_TOO_MUCH")
    for command in commands:
        if not isinstance(command, dict) or not _COMMAND.fullmatch(str(command.get("command", ""))):
            raise bad_request("BOT_COMMAND_INVALID")
        if not 1 <= len(str(command.get("description", ""))) <= LONGEST_COMMAND_DESCRIPTION:
            raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
    state.commands[_menu_key(params)] = commands
    return True


def get_my_commands(state: TelegramState, params: Json) -> list[Json]:
    return state.commands.get(_menu_key(params), [])


def set_chat_menu_button(state: TelegramState, params: Json) -> bool:
    chat_id, button = _private_chat_id(state, params), params.get("menu_button", {"type": "default"})
    match button:
        case {"type": "default"}:
            state.menu_buttons.pop(chat_id, None)
        case {"type": "commands"}:
            state.menu_buttons[chat_id] = button
        case {"type": "web_app", "text": str(text)} if text:
            check_web_app(button.get("web_app"), "menu button")
            state.menu_buttons[chat_id] = button
        case _:
            raise bad_request("can't parse menu button")
    return True


def get_chat_menu_button(state: TelegramState, params: Json) -> Json:
    buttons = state.menu_buttons
    return buttons.get(_private_chat_id(state, params)) or buttons.get(None, {"type": "commands"})


def set_my_description(state: TelegramState, params: Json) -> bool:
    text = str(params.get("description", ""))
    if len(text) > LONGEST_DESCRIPTION:
        raise bad_request("BOT_DESC_INVALID")
    state.descriptions[params.get("language_code", "")] = text
    return True


def set_my_short_description(state: TelegramState, params: Json) -> bool:
    text = str(params.get("short_description", ""))
    if len(text) > LONGEST_SHORT_DESCRIPTION:
        raise bad_request("BOT_SHARETEXT_INVALID")
    state.short_descriptions[params.get("language_code", "")] = text
    return True


def set_my_settings(state: TelegramState, params: Json) -> bool:
    if not state.knows_settings:
        raise not_found()
    state.callback_query_mode = params.get("callback_query_mode", state.callback_query_mode)
    return True


def set_webhook(state: TelegramState, params: Json) -> bool:
    url, secret = str(params.get("url", "")), str(params.get("secret_token", ""))
    if url and not url.startswith("https://"):
        raise bad_request("bad webhook: An HTTPS URL must be provided for webhook")
    if not _SECRET.fullmatch(secret):
        raise bad_request("secret token contains unallowed characters")
    state.webhook_url, state.webhook_secret = url, secret
    _remember_allowed_updates(state, params)
    if params.get("drop_pending_updates"):
        state.pending.clear()
    return True


def delete_webhook(state: TelegramState, params: Json) -> bool:
    return set_webhook(state, {"drop_pending_updates": params.get("drop_pending_updates")})


def get_webhook_info(state: TelegramState, params: Json) -> Json:
    info = {
        "url": state.webhook_url,
        "has_custom_certificate": False,
        "pending_update_count": len(state.pending),
    }
    return {**info, "allowed_updates": state.allowed_updates} if state.allowed_updates else info


def get_updates(state: TelegramState, params: Json) -> list[Json]:
    """Answers at once: waiting out `timeout` is the HTTP server's job."""
    if state.webhook_url:
        raise ApiError(
            409,
            "Conflict: can't use getUpdates method while webhook is active;"
            " use deleteWebhook to delete the webhook first",
        )
    offset, limit = params.get("offset", 0), params.get("limit", MOST_UPDATES)
    if not isinstance(offset, int) or not isinstance(limit, int):
        raise bad_request("offset and limit must be integers")
    _remember_allowed_updates(state, params)
    if offset < 0:
        state.pending = state.pending[offset:]
    else:
        state.pending = [update for update in state.pending if update["update_id"] >= offset]
    return state.pending[: min(limit, MOST_UPDATES)]


def _remember_allowed_updates(state: TelegramState, params: Json) -> None:
    state.allowed_updates = list(params.get("allowed_updates", state.allowed_updates))


def _private_chat_id(state: TelegramState, params: Json) -> int | None:
    chat_id = params.get("chat_id")
    if chat_id is not None and not (isinstance(chat_id, int) and chat_id in state.people):
        raise bad_request("invalid chat_id specified")
    return chat_id


def _menu_key(params: Json) -> tuple[str, str]:
    scope = params.get("scope", {"type": "default"})
    return json.dumps(scope, sort_keys=True), params.get("language_code", "")
