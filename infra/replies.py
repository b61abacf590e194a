"""Replies to a tap or a command, unless Telegram has said to wait or the group's players would have to."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress

from bot.chat.delivery import allowance
from bot.chat.delivery.allowance import Answered, RecentReplies
from bot.chat.delivery.calls import Limited, Outcome
from bot.chat.handlers.language import reply_language
from bot.chat.ids import is_private
from bot.chat.inputs import Input, Request, Tap
from bot.chat.reply import Reply, already_in_the_chat, try_again_shortly
from bot.chat.state import ChatState
from bot.words.text import speaking
from infra.services import Services
from infra.storage.items import Unreadable
from infra.storage.recent_replies import change_recent_replies
from infra.storage.store import StoreError
from infra.telegram.replies import is_in_public, send_reply

log = logging.getLogger(__name__)


def reply_to(services: Services, event: Input, reply: Reply, chat: ChatState | None = None) -> None:
    """`chat` is the table that the input was for, if there is one that can be read."""
    if isinstance(event, Request) and allowance.is_a_message(event, reply):
        with speaking(reply_language(chat, event)):
            _Message(services, event, reply, chat).send()
    else:
        send_reply(services.telegram, event, reply)


class _Message:
    """A reply that is a message, and so counts toward its chat's rate limit."""

    def __init__(self, services: Services, request: Request, reply: Reply, chat: ChatState | None) -> None:
        self._services, self._request, self._reply, self._chat = services, request, reply, chat
        self._route, self._digest = allowance.reply_route(request), allowance.page_digest(request, reply)
        self._is_for_onlooker = allowance.is_onlooker(request, chat)

    def send(self) -> None:
        telegram, request = self._services.telegram, self._request
        objection = self._table_objects() or self._with_recent_replies(self._take_share)
        if not objection:
            self._note(send_reply(telegram, request, self._reply))
        elif isinstance(request, Tap):
            send_reply(telegram, request, Reply(self._reply.text or objection))

    def _table_objects(self) -> str | None:
        if not self._chat:
            return None
        delivery = self._chat.delivery
        is_crowded = self._is_for_onlooker and allowance.has_a_game(self._chat)
        until = max(delivery.barred_until(self._route), delivery.paced_until if is_crowded else 0)
        return try_again_shortly() if time.time() < until else None

    def _take_share(self, recent: RecentReplies) -> str | None:
        """Gives the reason if there is none to take."""
        if self._digest in recent.public_until:
            return already_in_the_chat()
        if self._route in recent.barred_until:
            return try_again_shortly()
        if self._is_for_onlooker:
            this, earlier = Answered.of(self._request.sender.id, time.time()), recent.to_onlookers
            if sum(each.mark == this.mark for each in earlier) >= allowance.EACH_BETWEEN_GAMES:
                return try_again_shortly()
            if len(earlier) >= allowance.DURING_A_GAME and self._game_is_on():
                return try_again_shortly()
            earlier.append(this)
        return None

    def _game_is_on(self) -> bool:
        """In any topic, since they share the group's limit."""
        if allowance.has_a_game(self._chat):
            return True
        tables, now = self._services.tables, time.time()
        with suppress(Unreadable):
            found = tables.in_chat(tables.home_of(self._request.chat, now))
            return any(allowance.has_a_game(tables.load(table, now).chat) for table in found)
        return False

    def _note(self, outcome: Outcome | None) -> None:
        now = time.time()
        if isinstance(outcome, Limited):
            barred = {self._route: now + outcome.seconds}
            self._with_recent_replies(lambda recent: recent.barred_until.update(barred))
        elif isinstance(self._request, Tap) and is_in_public(outcome):
            public = {self._digest: now + allowance.PUBLIC_PAGE_LASTS}
            self._with_recent_replies(lambda recent: recent.public_until.update(public))

    def _with_recent_replies(self, change: Callable[[RecentReplies], str | None]) -> str | None:
        if is_private(self._request.chat):
            return None
        try:
            return change_recent_replies(self._services.store, self._request.chat, change, time.time())
        except StoreError as error:
            log.warning("A reply could not be counted: %s", error)
            return None
