"""Stands in for Telegram in the sandbox and the tests, and refuses what Telegram would refuse."""

import time
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from infra.sandbox import account_methods, chat_methods
from infra.sandbox.errors import ApiError, not_found
from infra.sandbox.model import Json
from infra.sandbox.params import check, decode
from infra.sandbox.people import UserActions
from infra.sandbox.state import TelegramState

Reply = tuple[int, Json]
"""An HTTP status and its body."""

METHODS: dict[str, Callable[[TelegramState, Json], object]] = {
    "sendMessage": chat_methods.send_message,
    "sendPhoto": chat_methods.send_photo,
    "sendDocument": chat_methods.send_document,
    "editMessageText": chat_methods.edit_message_text,
    "editMessageReplyMarkup": chat_methods.edit_message_reply_markup,
    "deleteMessage": chat_methods.delete_message,
    "pinChatMessage": chat_methods.pin_chat_message,
    "unpinChatMessage": chat_methods.unpin_chat_message,
    "editEphemeralMessageText": chat_methods.edit_ephemeral_message_text,
    "deleteEphemeralMessage": chat_methods.delete_ephemeral_message,
    "answerCallbackQuery": chat_methods.answer_callback_query,
    "getChatMember": chat_methods.get_chat_member,
    "getMe": account_methods.get_me,
    "setMyCommands": account_methods.set_my_commands,
    "getMyCommands": account_methods.get_my_commands,
    "setChatMenuButton": account_methods.set_chat_menu_button,
    "getChatMenuButton": account_methods.get_chat_menu_button,
    "setMyDescription": account_methods.set_my_description,
    "setMyShortDescription": account_methods.set_my_short_description,
    "setMySettings": account_methods.set_my_settings,
    "setWebhook": account_methods.set_webhook,
    "deleteWebhook": account_methods.delete_webhook,
    "getWebhookInfo": account_methods.get_webhook_info,
    "getUpdates": account_methods.get_updates,
}
_ANY_CASE = {name.lower(): method for name, method in METHODS.items()}


class Call(NamedTuple):
    """Records one Bot API call that the bot made, with the HTTP status that it got."""

    method: str
    params: Json
    status: int
    time: float


class LocalTelegram(UserActions):
    """Stands in for Telegram, in memory, and is thread-safe.

    The bot uses `call`, people use the methods of `UserActions`, and the settings are in `TelegramState`.
    """

    def __init__(self, token: str = "1313131313:local-telegram", username: str = "ThirteenBot") -> None:
        super().__init__(token, username)
        self.calls: list[Call] = []
        self.fault: Callable[[str, Json], Reply | Json | None] | None = None
        """Sees each call first, and may give the reply in its place, with or without a status."""
        self.holds_sends: float = 0
        """The seconds for which each new message waits, as while the server sits out a flood wait."""
        self.sleep: Callable[[float], object] = time.sleep
        """How it waits. A test moves its clock instead."""

    def call(self, method: str, params: Mapping[str, Any] | None = None) -> Reply:
        decoded = decode(params or {})
        # Outside the lock, so that a fault may hold one call up while others go on.
        if self.holds_sends and method.lower().startswith("send"):
            self.sleep(self.holds_sends)
        reply = self.fault(method, decoded) if self.fault else None
        if isinstance(reply, dict):
            reply = reply.get("error_code", 200), reply
        with self.lock:
            status, body = reply or self.perform(method, decoded)
            self.calls.append(Call(method, decoded, status, time.time()))
        return status, body

    def perform(self, method: str, params: Json) -> Reply:
        """A call with no fault and no log entry. A fault uses it to act and then lose the reply."""
        try:
            run = _ANY_CASE.get(method.lower())
            if run is None:
                raise not_found()
            check(params)
            with self.lock:
                return 200, {"ok": True, "result": run(self, params)}
        except ApiError as error:
            return error.status, error.reply

    def enqueue(self, update: Json | None) -> None:
        """Deliver an update by way of getUpdates."""
        if update is not None:
            with self.lock:
                self.pending.append(update)
