"""Our calls to Telegram, made with python-telegram-bot's `Bot`."""

import asyncio
import logging
import threading
from collections.abc import Coroutine, Sequence
from datetime import timedelta
from functools import cache
from typing import Any, TypeVar

import httpx
from telegram import Bot
from telegram.constants import CallbackQueryLimit, ChatMemberStatus, ParseMode
from telegram.error import BadRequest, ChatMigrated, Forbidden, InvalidToken, RetryAfter, TelegramError
from telegram.request import BaseRequest, HTTPXRequest

from bot.chat.delivery.calls import (
    Answer,
    Blocked,
    Call,
    Delete,
    Done,
    Edit,
    EditHand,
    Failed,
    Limited,
    Migrated,
    OpenHand,
    Outcome,
    Pin,
    Post,
    PostHand,
    PostPicture,
    Refused,
    Unpin,
)
from bot.chat.inputs import Tap
from bot.chat.messages import Address, Place
from bot.chat.reply import TextFile
from bot.chat.screen import Button, PrivateScreen, PublicScreen
from bot.chat.state import ReplyToken
from bot.table.ids import is_private
from infra import logs, metrics
from infra.aws.cold_start import on_lambda
from infra.telegram import ephemeral, uploads
from infra.telegram.ephemeral import into

T = TypeVar("T")
log = logging.getLogger(__name__)

CALL_SECONDS = 12
"""Telegram may hold a send for 8 s before it answers.

One that we give up on can still land, and be doubled.
"""
IDLE_SECONDS = 120
"""How long an idle connection is kept. With httpx's 5, most taps would shake hands again."""
_CANNOT_SPEAK = (
    "thread not found",
    "topic_closed",
    "topic_deleted",
    "not enough rights",
    "have no rights",
    "chat not found",
    "chat_write_forbidden",
    "chat_restricted",
)


@cache
def _loop() -> asyncio.AbstractEventLoop:
    """One loop for the life of the process, so that connections outlast an invocation."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="telegram", daemon=True).start()
    return loop


def make_bot(token: str, api_url: str, request: BaseRequest | None = None) -> Bot:
    request = request or _transport()
    return Bot(token, base_url=f"{api_url}/bot", request=request, get_updates_request=request)


def _transport() -> BaseRequest:
    if on_lambda():
        from infra.telegram.transport import Urllib3Request

        return Urllib3Request(CALL_SECONDS, IDLE_SECONDS)
    # Elsewhere the start matters little, and httpx follows the shell's proxy settings.
    limits = httpx.Limits(max_connections=32, keepalive_expiry=IDLE_SECONDS)
    return HTTPXRequest(read_timeout=CALL_SECONDS, httpx_kwargs={"limits": limits})


class Telegram:
    """Makes the bot's calls to Telegram.

    It blocks, and is safe to share between threads. A failed call is an outcome, never an exception.
    """

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._loop = _loop()

    def make(self, call: Call | Answer) -> Outcome:
        return self.make_together([call])[0]

    def make_together(self, calls: Sequence[Call | Answer]) -> list[Outcome]:
        """The calls overlap, and Telegram may take them in any order."""
        begun = [
            uploads.picture(self._bot, call) if isinstance(call, PostPicture) else self._make(call)
            for call in calls
        ]
        outcomes = map(_outcome_from, self._run_together([each for each in begun if each]))
        return [next(outcomes) if each else Refused() for each in begun]

    def send_file(self, tap: Tap, file: TextFile) -> Outcome:
        """To whoever tapped, or to the group if it cannot be sent to them alone."""
        outcome = self._outcome(uploads.text_file(self._bot, tap, file, not is_private(tap.chat)))
        if isinstance(outcome, Refused) and not outcome.is_late:
            return self._outcome(uploads.text_file(self._bot, tap, file, False))
        return outcome

    def say(self, place: Place, screen: PublicScreen) -> Outcome:
        return self._outcome(self._post(place, screen, notifies=False))

    def whisper(self, place: Place, person: int, token: ReplyToken | None, screen: PublicScreen) -> Outcome:
        """Takes only a public screen, since Telegram may show it to everybody after all."""
        return self._outcome(ephemeral.send(self._bot, place, person, token, _content(screen)))

    def is_admin(self, chat: int, person: int) -> bool:
        member = self._ask(self._bot.get_chat_member(chat, person))
        return member is not None and member.status in (
            ChatMemberStatus.OWNER,
            ChatMemberStatus.ADMINISTRATOR,
        )

    def is_member(self, chat: int, person: int) -> bool | None:
        """None if Telegram cannot say just now."""
        try:
            member = self._run(self._bot.get_chat_member(chat, person))
        except (BadRequest, Forbidden, ChatMigrated, TypeError, KeyError):
            return False
        except (TelegramError, TimeoutError):
            return None
        if member.status in (ChatMemberStatus.LEFT, ChatMemberStatus.BANNED):
            return False
        return bool(getattr(member, "is_member", True))  # somebody restricted may have left

    def has_main_app(self) -> bool:
        me = self._ask(self._bot.get_me())
        return bool(me and me.has_main_web_app)

    def _ask(self, question: Coroutine[Any, Any, T]) -> T | None:
        try:
            return self._run(question)
        except (TelegramError, TimeoutError, TypeError, KeyError):
            return None

    def username(self) -> str:
        return self._run(self._bot.get_me()).username or ""

    async def _make(self, call: Call | Answer) -> Outcome:
        match call:
            case Answer(tap=tap, text=text, alert=alert, url=url):
                await self._bot.answer_callback_query(
                    tap, _shortened(text) or None, alert or None, url or None
                )
            case Post() if call.receiver:
                content = _content(call.screen)
                return await ephemeral.send(
                    self._bot, call.place, call.receiver, None, content, call.notifies
                )
            case Post():
                return await self._post(call.place, call.screen, call.notifies)
            case PostHand():
                return await self._post(
                    Place(call.screen.owner, call.token.topic), call.screen, notifies=True
                )
            case OpenHand():
                content = _content(call.screen)
                return await ephemeral.send(self._bot, call.place, call.owner, call.token, content)
            case Edit() | EditHand() if call.address.receiver:
                await ephemeral.edit(self._bot, call.address, _content(call.screen))
            case Edit() | EditHand():
                await self._bot.edit_message_text(
                    chat_id=call.address.chat, message_id=call.address.message, **_content(call.screen)
                )
            case Delete() if call.address.receiver:
                await ephemeral.delete(self._bot, call.address)
            case Delete():
                await self._delete(call.address)
            case Pin(address=address):
                await self._bot.pin_chat_message(address.chat, address.message, disable_notification=True)
            case Unpin(address=address):
                await self._bot.unpin_chat_message(address.chat, address.message)
        return Done()

    async def _delete(self, address: Address) -> None:
        try:
            await self._bot.delete_message(address.chat, address.message)
        except BadRequest as error:
            if "not found" in error.message.casefold():
                raise
            # After 48 hours a message has to stay, but what it says and its buttons need not.
            await self._bot.edit_message_text("…", address.chat, address.message)

    async def _post(self, place: Place, screen: PublicScreen | PrivateScreen, notifies: bool) -> Outcome:
        message = await self._bot.send_message(
            **into(place), disable_notification=not notifies, **_content(screen)
        )
        return Done(Address(place.chat, message.message_id))

    def _run_together(self, calls: Sequence[Coroutine[Any, Any, T]]) -> list[T | BaseException]:
        async def together() -> list[T | BaseException]:
            timed = (asyncio.wait_for(call, CALL_SECONDS) for call in calls)
            return await asyncio.gather(*timed, return_exceptions=True)

        with metrics.timed("telegram", len(calls)):
            return asyncio.run_coroutine_threadsafe(together(), self._loop).result()

    def _run(self, call: Coroutine[Any, Any, T]) -> T:
        (result,) = self._run_together([call])
        if isinstance(result, BaseException):
            raise result
        return result

    def _outcome(self, call: Coroutine[Any, Any, Outcome]) -> Outcome:
        return _outcome_from(self._run_together([call])[0])


def _outcome_from(result: Outcome | BaseException) -> Outcome:
    if isinstance(result, TelegramError | TimeoutError):
        outcome = _outcome_of(result)
        if not isinstance(outcome, Done):
            metrics.count(f"telegram_{type(outcome).__name__.lower()}")
            _log_refusal(result)
        return outcome
    if isinstance(result, Exception):
        # Such as a reply that the library cannot read. The lease must still be given back.
        logs.failure(log, "A call to Telegram went wrong", result)
        return Failed()
    if isinstance(result, BaseException):
        raise result
    return result


def _log_refusal(error: Exception) -> None:
    # Only a 400's text is Telegram's own. Others can quote the URL, and so the token.
    cause = error.message if isinstance(error, BadRequest) else type(error).__name__
    if "to manage pinned messages" in cause or "can't initiate conversation" in str(error):
        return  # both are usual, and trying is how the bot finds out
    is_our_fault = "can't parse" in cause.casefold() or "unauthorized" in str(error).casefold()
    log.log(logging.ERROR if is_our_fault else logging.WARNING, "Telegram did not take a call: %r", cause)


def seconds_to_wait(error: RetryAfter) -> float:
    wait = error.retry_after  # a number or a timedelta, as the library's PTB_TIMEDELTA setting has it
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


def _outcome_of(error: Exception) -> Outcome:
    text = str(error).casefold()
    match error:
        case RetryAfter():
            return Limited(seconds_to_wait(error))
        case ChatMigrated():
            return Migrated(error.new_chat_id)
        case Forbidden():
            return Blocked()
        case BadRequest() if "not modified" in text:
            return Done()
        case BadRequest() if "too old" in text:
            return Refused(is_late=True)
        case BadRequest():
            return Blocked() if any(phrase in text for phrase in _CANNOT_SPEAK) else Refused()
        case InvalidToken() if "not found" in text:
            return Refused()  # a 404: this server lacks the method
    return Failed()


def _content(screen: PublicScreen | PrivateScreen) -> dict[str, Any]:
    content: dict[str, Any] = {"text": screen.text, "parse_mode": ParseMode.HTML}
    if screen.rows:
        # As JSON, since building the library's objects and taking them apart is a tenth of a move.
        content["reply_markup"] = {"inline_keyboard": [[_key(key) for key in row] for row in screen.rows]}
    return content


def _key(key: Button) -> dict[str, Any]:
    if key.opens_app:
        return {"text": key.label, "web_app": {"url": key.url}}
    optional = {"url": key.url, "callback_data": key.data, "style": key.style}
    return {"text": key.label} | {name: value for name, value in optional.items() if value}


def _shortened(text: str) -> str:
    """Telegram counts in UTF-16."""
    most = CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH
    units = text.encode("utf-16-le")
    return text if len(units) <= 2 * most else units[: 2 * most - 2].decode("utf-16-le", "ignore") + "…"
