"""Reads the JSON of a Telegram update into one of our inputs, checking every field that it uses."""

import re
import time
from typing import Any, TypeVar

from bot.chat.buttons import Press
from bot.chat.inputs import (
    BotStatus,
    ChatMoved,
    Command,
    MemberLeft,
    PinAnnounced,
    Sender,
    StrangeTap,
    Tap,
    Update,
)
from bot.chat.messages import Address, Place
from bot.table.ids import is_private
from bot.text import known_language

T = TypeVar("T")

ALLOWED_UPDATES = ("message", "callback_query", "my_chat_member", "chat_member")
_STAND_INS = {1087968824, 136817688, 777000}
"""The users that Telegram shows for an anonymous admin, a channel and a forwarded channel post."""
_COMMAND = re.compile(r"\s*/(\w+)(?:@(\w+))?(?:\s+(.*)|[^\w\s/@].*)?", re.DOTALL)
"""As for Telegram, a command ends at punctuation. What follows that is no argument."""
_MEDIA = ("photo", "sticker", "animation", "voice", "video", "video_note", "audio", "document", "dice")
EPHEMERAL_COMMAND_LASTS = 5 * 60
"""Seconds. Nobody else saw it, so acting on it later than this would come out of the blue."""


class NotAnUpdate(Exception):
    """The request's body has no update id."""


class _Unusable(Exception):
    """A field is missing, or is not what Telegram says it is."""


def update_number(update: object) -> int:
    try:
        return _get(update, int, "update_id")
    except _Unusable:
        raise NotAnUpdate from None


def read_update(update: Any, bot: str) -> Update | StrangeTap | None:
    """None for an update that is no concern of ours."""
    number = update_number(update)
    try:
        if "callback_query" in update:
            return _tap(number, update["callback_query"])
        if "message" in update:
            return _message(number, update["message"], bot)
        if "my_chat_member" in update:
            return _bot_status(number, update["my_chat_member"])
        if "chat_member" in update:
            return _member_status(number, update["chat_member"])
    except _Unusable:
        # Telegram would send it again for a day if it were refused, and hold up the chat meanwhile.
        return None
    return None


def _get(source: object, kind: type[T], *path: str, default: T | None = None) -> T:
    value: Any = source
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    if value is None and default is not None:
        return default
    if type(value) is not kind or (kind is int and abs(value) >= 1 << 53):  # type: ignore[arg-type]
        raise _Unusable
    return value


def _chat(source: object) -> int:
    chat = _get(source, int, "chat", "id")
    if not chat or _get(source, str, "chat", "type", default="") == "channel":
        raise _Unusable
    return chat


def _sender(source: object) -> Sender:
    person = _get(source, int, "from", "id")
    if person <= 0:
        raise _Unusable
    name = _get(source, str, "from", "first_name", default="")
    return Sender(person, name, known_language(_get(source, str, "from", "language_code", default="")))


def _place(message: object) -> Place:
    chat, thread = _chat(message), _get(message, int, "message_thread_id", default=0)
    if is_private(chat) or _get(message, bool, "chat", "is_forum", default=False):
        return Place(chat, thread if _get(message, bool, "is_topic_message", default=False) else 0)
    # Every reply has a thread id, and only a reply to the thread's first message shows what that is.
    # So a longer chain is taken for comments: at worst, the answer quotes the start of the chain.
    parent = _get(message, dict, "reply_to_message", default={})
    is_plain_reply = parent.get("message_id") == thread and not parent.get("is_automatic_forward")
    return Place(chat, thread=0 if is_plain_reply else thread)


def _tap(number: int, query: object) -> Tap | StrangeTap:
    message, sender = _get(query, dict, "message"), _sender(query)
    if ephemeral := _get(message, int, "ephemeral_message_id", default=0):
        address = Address(_chat(message), ephemeral, sender.id)
    else:
        address = Address(_chat(message), _get(message, int, "message_id"))
    place = _place(message)
    if not (press := Press.parse(_get(query, str, "data", default=""))):
        return StrangeTap(sender, _get(query, str, "id"))
    return Tap(number, sender, _get(query, str, "id"), address, place.topic or None, press, place.thread)


def _message(number: int, message: object, bot: str) -> Update | None:
    chat = _chat(message)
    if new_chat := _get(message, int, "migrate_to_chat_id", default=0):
        return ChatMoved(number, chat, new_chat)
    if old_chat := _get(message, int, "migrate_from_chat_id", default=0):
        return ChatMoved(number, old_chat, chat)
    if member := _get(message, int, "left_chat_member", "id", default=0):
        is_bot = _get(message, bool, "left_chat_member", "is_bot", default=False)
        return None if is_bot else MemberLeft(number, chat, member)
    if _get(message, dict, "pinned_message", default={}):
        is_ours = _get(message, str, "from", "username", default="").casefold() == bot.casefold()
        return PinAnnounced(number, chat, _get(message, int, "message_id")) if is_ours else None
    name, to, argument = _words(message, bot, is_private(chat))
    if to and to.casefold() != bot.casefold():
        return None
    sender = _sender(message)
    as_chat = _get(message, int, "sender_chat", "id", default=0)
    if as_chat or sender.id in _STAND_INS:
        sender = Sender(0, is_admin=as_chat == chat)
    ephemeral = _get(message, int, "ephemeral_message_id", default=0)
    now = int(time.time())
    if ephemeral and now - _get(message, int, "date", default=now) > EPHEMERAL_COMMAND_LASTS:
        return None
    name, argument, place = name.casefold(), " ".join(argument.split()), _place(message)
    title = _get(message, str, "chat", "title", default="")
    return Command(
        number, sender, chat, place.topic, name, argument, ephemeral, place.thread, title, bool(to)
    )


def _words(message: object, bot: str, in_private: bool) -> tuple[str, ...]:
    """A command's name, the bot that it names, and its argument. All are empty for any other message."""
    text = _get(message, str, "text", default="")
    is_forwarded = bool(_get(message, str, "forward_origin", "type", default=""))
    # An album is many messages, and anything else without text is a service message.
    is_media = isinstance(message, dict) and message.keys() & _MEDIA and "media_group_id" not in message
    if not (text or (is_media and in_private)) or (is_forwarded and not in_private):
        raise _Unusable
    link = rf"\b(?:t|telegram)\.me/{re.escape(bot)}/?\?start(?:app)?=([-\w]{{1,64}})"
    if in_private and (pasted := re.search(link, text, re.IGNORECASE | re.ASCII)):
        return "start", "", pasted[1]
    match = None if is_forwarded else _COMMAND.fullmatch(text)
    return match.groups("") if match else ("", "", "")


def _is_member(change: object, side: str) -> bool:
    status = _get(change, str, side, "status")
    return status not in ("left", "kicked") and _get(change, bool, side, "is_member", default=True)


def _bot_status(number: int, change: object) -> BotStatus:
    is_in = _is_member(change, "new_chat_member")
    may_speak = is_in and _get(change, bool, "new_chat_member", "can_send_messages", default=True)
    just_added = is_in and not _is_member(change, "old_chat_member")
    return BotStatus(number, _sender(change), _chat(change), may_speak, just_added)


def _member_status(number: int, change: object) -> MemberLeft | None:
    if _is_member(change, "new_chat_member"):
        return None
    return MemberLeft(number, _chat(change), _get(change, int, "new_chat_member", "user", "id"))
