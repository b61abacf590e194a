"""Ephemeral messages, which one member of a group sees. python-telegram-bot does not know them yet."""

from typing import Any

from telegram import Bot

from bot.chat.delivery.calls import Done, Outcome, Refused
from bot.chat.ids import Address, Place
from bot.chat.state import ReplyToken
from infra.telegram.places import into


def only_for(person: int, token: ReplyToken) -> dict[str, Any]:
    """The parameters that make a new message ephemeral."""
    if token.tap:
        return {"ephemeral_message_parameters": {"receiver_user_id": person, "callback_query_id": token.tap}}
    return {
        "ephemeral_message_parameters": {"receiver_user_id": person},
        "reply_parameters": {"ephemeral_message_id": token.command},
    }


async def send(bot: Bot, place: Place, person: int, token: ReplyToken, content: dict[str, Any]) -> Outcome:
    extra = only_for(person, token)
    message = await bot.send_message(**into(place), protect_content=True, api_kwargs=extra, **content)
    number, receiver = message.api_kwargs.get("ephemeral_message_id"), message.api_kwargs.get("receiver_user")
    if message.message_id == 0 and isinstance(number, int) and receiver and receiver["id"] == person:
        return Done(Address(place.chat, number, person))
    # A server that does not know the parameter ignores it, and sends an ordinary message.
    return Refused(litter=Address(place.chat, message.message_id) if message.message_id else None)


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
