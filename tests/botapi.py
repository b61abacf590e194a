"""Checks calls, replies and updates against the Bot API's published schema."""

import functools
import json

from infra.sandbox.files import File
from tests.shared_data import shared_text

SCALARS = {"String": str, "Integer": int, "Float": int | float, "Boolean": bool, "InputFile": File}

# The schema leaves unions empty, so their members are listed here, by the field that tells them apart.
UNIONS = {
    "ChatMember": (
        "status",
        {
            "creator": "ChatMemberOwner",
            "administrator": "ChatMemberAdministrator",
            "member": "ChatMemberMember",
            "restricted": "ChatMemberRestricted",
            "left": "ChatMemberLeft",
            "kicked": "ChatMemberBanned",
        },
    ),
    "BotCommandScope": (
        "type",
        {
            "default": "BotCommandScopeDefault",
            "all_private_chats": "BotCommandScopeAllPrivateChats",
            "all_group_chats": "BotCommandScopeAllGroupChats",
            "all_chat_administrators": "BotCommandScopeAllChatAdministrators",
            "chat": "BotCommandScopeChat",
            "chat_administrators": "BotCommandScopeChatAdministrators",
            "chat_member": "BotCommandScopeChatMember",
        },
    ),
}


@functools.cache
def schema():
    return json.loads(shared_text("botapi.json"))


def check_call(method, params):
    """`params` are decoded values, as in `LocalTelegram.calls`."""
    require(method in schema()["methods"], f"{method} is not a Bot API method")
    check_fields(schema()["methods"][method], params, method)


def check_type(kind, value, path=None):
    """`kind` is written as in the schema: "Update", "Array of BotCommand", "Integer or String"."""
    path = path or kind
    if kind.startswith("Array of "):
        require(isinstance(value, list | tuple), f"{path} is not an array")
        for index, item in enumerate(value):
            check_type(kind.removeprefix("Array of "), item, f"{path}[{index}]")
    elif " or " in kind:
        check_any(kind.split(" or "), value, path)
    elif kind == "MaybeInaccessibleMessage":
        check_any(["Message", "InaccessibleMessage"], value, path)
    elif kind == "True":
        require(value is True, f"{path} is not true")
    elif kind in SCALARS:
        # An enum of strings is sent as a string, but a bool is not sent as a number.
        fits = isinstance(value, SCALARS[kind]) and isinstance(value, bool) == (kind == "Boolean")
        require(fits, f"{path} is not of type {kind}")
    else:
        require(isinstance(value, dict), f"{path} is not of type {kind}")
        if kind in UNIONS:
            field, members = UNIONS[kind]
            require(value.get(field) in members, f"{path}.{field} names no {kind}")
            kind = members[value[field]]
        check_fields(schema()["types"][kind], value, path)


def check_any(kinds, value, path):
    complaints = []
    for kind in kinds:
        try:
            return check_type(kind, value, path)
        except AssertionError as complaint:
            complaints.append(str(complaint))
    raise AssertionError("; or ".join(complaints))


def check_fields(fields, values, path):
    for name, value in values.items():
        require(name in fields, f"{path}.{name} is unknown")
        check_type(fields[name]["type"], value, f"{path}.{name}")
    for name, field in fields.items():
        require(name in values or not field["required"], f"{path}.{name} is missing")


def require(condition, complaint):
    if not condition:
        raise AssertionError(complaint)
