"""Gives the parameters that put a new message in a topic, or among a post's comments."""

from typing import Any

from telegram import ReplyParameters

from bot.chat.ids import Place


def into(place: Place) -> dict[str, Any]:
    # `message_thread_id` is for topics alone. Any other thread is entered by replying.
    reply = ReplyParameters(place.thread, allow_sending_without_reply=True) if place.thread else None
    return {"chat_id": place.chat, "message_thread_id": place.topic or None, "reply_parameters": reply}
