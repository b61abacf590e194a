"""Ephemeral messages, which one member of a group sees. python-telegram-bot does not know them yet."""

from typing import Any

from telegram import Bot, ReplyParameters
from telegram.constants import ChatMemberStatus
from telegram.error import TelegramError

from bot.chat.delivery.calls import Done, Outcome, Refused
from bot.chat.messages import Address, Place
from bot.chat.state import ReplyToken


def only_for(person: int, token: ReplyToken | None) -> dict[str, Any]:
    """The parameters that make a new message ephemeral."""
    if not token:
        return {"ephemeral_message_parameters": {"receiver_user_id": person}}
    if token.tap:
        return {"ephemeral_message_parameters": {"receiver_user_id": person, "callback_query_id": token.tap}}
    return {
        "ephemeral_message_parameters": {"receiver_user_id": person},
        "reply_parameters": {"ephemeral_message_id": token.command},
    }


async def send(
    bot: Bot,
    place: Place,
    person: int,
    token: ReplyToken | None,
    content: dict[str, Any],
    notifies: bool = False,
) -> Outcome:
    """Only an admin may send one with no token."""
    if not token and not await _is_admin(bot, place.chat):
        return Refused()
    extra = only_for(person, token)
    message = await bot.send_message(
        **into(place), protect_content=True, disable_notification=not notifies, api_kwargs=extra, **content
    )
    number, receiver = message.api_kwargs.get("ephemeral_message_id"), message.api_kwargs.get("receiver_user")
    if message.message_id == 0 and isinstance(number, int) and receiver and receiver["id"] == person:
        return Done(Address(place.chat, number, person))
    # A server that does not know the parameter ignores it, and sends an ordinary message.
    return Refused(leaked=Address(place.chat, message.message_id) if message.message_id else None)


async def _is_admin(bot: Bot, chat: int) -> bool:
    try:
        member = await bot.get_chat_member(chat, int(bot.token.partition(":")[0]))
    except TelegramError:
        return False
    return member.status == ChatMemberStatus.ADMINISTRATOR


async def edit(bot: Bot, address: Address, content: dict[str, Any]) -> None:
    await bot.do_api_request("editEphemeralMessageText", _target(address) | content)


async def delete(bot: Bot, address: Address) -> None:
    await bot.do_api_request("deleteEphemeralMessage", _target(address))


def _target(address: Address) -> dict[str, Any]:
    return {
        "chat_id": address.chat,
        "receiver_user_id": address.receiver,
        "ephemeral_message_id": address.message,
    }


def into(place: Place) -> dict[str, Any]:
    """The parameters that put a new message in a topic, or among a post's comments."""
    # `message_thread_id` is for topics alone. Any other thread is entered by replying.
    reply = ReplyParameters(place.thread, allow_sending_without_reply=True) if place.thread else None
    return {"chat_id": place.chat, "message_thread_id": place.topic or None, "reply_parameters": reply}
