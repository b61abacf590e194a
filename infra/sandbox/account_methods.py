"""The Bot API methods about the bot itself: its profile, its menus and how it gets updates."""

import json
import re

from infra.sandbox.model import Json
from infra.sandbox.refusal import Refusal, bad_request
from infra.sandbox.world import World

MOST_COMMANDS = 100
MOST_UPDATES = 100
LONGEST_COMMAND_DESCRIPTION = 256
LONGEST_DESCRIPTION = 512
LONGEST_SHORT_DESCRIPTION = 120

_COMMAND = re.compile(r"[a-z0-9_]{1,32}")
_SECRET = re.compile(r"[A-Za-z0-9_-]{0,256}")


def get_me(world: World, params: Json) -> Json:
    return {**world.bot.json(), "can_join_groups": True, "can_read_all_group_messages": not world.privacy}


def set_my_commands(world: World, params: Json) -> bool:
    commands = list(params.get("commands", ()))
    if len(commands) > MOST_COMMANDS:
        raise bad_request("BOT_COMMANDS_TOO_MUCH")
    for command in commands:
        if not isinstance(command, dict) or not _COMMAND.fullmatch(str(command.get("command", ""))):
            raise bad_request("BOT_COMMAND_INVALID")
        if not 1 <= len(str(command.get("description", ""))) <= LONGEST_COMMAND_DESCRIPTION:
            raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
    world.commands[_menu_key(params)] = commands
    return True


def get_my_commands(world: World, params: Json) -> list[Json]:
    return world.commands.get(_menu_key(params), [])


def set_my_description(world: World, params: Json) -> bool:
    text = str(params.get("description", ""))
    if len(text) > LONGEST_DESCRIPTION:
        raise bad_request("BOT_DESC_INVALID")
    world.descriptions[params.get("language_code", "")] = text
    return True


def set_my_short_description(world: World, params: Json) -> bool:
    text = str(params.get("short_description", ""))
    if len(text) > LONGEST_SHORT_DESCRIPTION:
        raise bad_request("BOT_SHARETEXT_INVALID")
    world.short_descriptions[params.get("language_code", "")] = text
    return True


def set_webhook(world: World, params: Json) -> bool:
    url, secret = str(params.get("url", "")), str(params.get("secret_token", ""))
    if url and not url.startswith("https://"):
        raise bad_request("bad webhook: An HTTPS URL must be provided for webhook")
    if not _SECRET.fullmatch(secret):
        raise bad_request("secret token contains unallowed characters")
    world.webhook_url, world.webhook_secret = url, secret
    _remember_allowed_updates(world, params)
    if params.get("drop_pending_updates"):
        world.pending.clear()
    return True


def delete_webhook(world: World, params: Json) -> bool:
    return set_webhook(world, {"drop_pending_updates": params.get("drop_pending_updates")})


def get_webhook_info(world: World, params: Json) -> Json:
    info = {
        "url": world.webhook_url,
        "has_custom_certificate": False,
        "pending_update_count": len(world.pending),
    }
    return {**info, "allowed_updates": world.allowed_updates} if world.allowed_updates else info


def get_updates(world: World, params: Json) -> list[Json]:
    """Answers at once: waiting out `timeout` is the HTTP server's job."""
    if world.webhook_url:
        raise Refusal(
            409,
            "Conflict: can't use getUpdates method while webhook is active;"
            " use deleteWebhook to delete the webhook first",
        )
    offset, limit = params.get("offset", 0), params.get("limit", MOST_UPDATES)
    if not isinstance(offset, int) or not isinstance(limit, int):
        raise bad_request("offset and limit must be integers")
    _remember_allowed_updates(world, params)
    if offset < 0:
        world.pending = world.pending[offset:]
    else:
        world.pending = [update for update in world.pending if update["update_id"] >= offset]
    return world.pending[: min(limit, MOST_UPDATES)]


def _remember_allowed_updates(world: World, params: Json) -> None:
    world.allowed_updates = list(params.get("allowed_updates", world.allowed_updates))


def _menu_key(params: Json) -> tuple[str, str]:
    scope = params.get("scope", {"type": "default"})
    return json.dumps(scope, sort_keys=True), params.get("language_code", "")
