"""Replies to a tap or a command: to its sender alone where Telegram allows, and within the group's limit."""

import logging
import math
import time
from collections.abc import Callable
from typing import TypeVar

from bot.app.app import App
from bot.app.declarations import declaration_of
from bot.app.documents import DisposableDocument, Loaded, chat_key
from bot.app.ports import Messenger, StoreError
from bot.app.stored import StoredTable
from bot.chat.chat import Chat
from bot.chat.delivery import allowance
from bot.chat.delivery.allowance import Answered, RecentReplies
from bot.chat.delivery.calls import Answer, Done, Failed, Limited, Outcome, Refused
from bot.chat.inputs import BotStatus, Command, Request, Tap, Update
from bot.chat.messages import Place
from bot.chat.reply import Reply, already_in_the_chat, try_again_shortly
from bot.chat.screen import PublicScreen
from bot.chat.state import ReplyToken
from bot.table.ids import is_private
from bot.text import _, folded_if_long, plain, speaking

log = logging.getLogger(__name__)

R = TypeVar("R")


def reply_language(stored: StoredTable | None, request: Request) -> str:
    """The table's language for what the whole group will read, and otherwise the sender's."""
    sender = request.sender
    if stored and stored.languages.table and isinstance(request, Command) and request.is_public:
        return stored.languages.table
    if stored and sender.chosen_language is None:
        return stored.languages.chosen_by(sender.id) or sender.language
    return sender.language


def reply_to(app: App, update: Update, reply: Reply, stored: StoredTable | None = None) -> None:
    """`stored` is the table that the update was for, if there is one that can be read."""
    if isinstance(update, Request) and allowance.is_a_message(update, reply):
        with speaking(reply_language(stored, update)):
            _Message(app, update, reply, Chat(stored) if stored else None).send()
    else:
        send_reply(app.telegram, update, reply)


class _RepliesDocument(DisposableDocument[RecentReplies]):
    """A group's recent replies have an item of their own, so that they never hold up a table's write."""

    def expiry(self, value: RecentReplies, now: float) -> int:
        return math.ceil(value.needed_until)

    def load(self) -> Loaded[RecentReplies]:
        recent, version = super().load()
        if recent:
            recent.forget_old(time.time())
        return Loaded(recent, version)


class _Message:
    """A reply that is a message, and so counts toward its chat's rate limit."""

    def __init__(self, app: App, request: Request, reply: Reply, chat: Chat | None) -> None:
        self._app, self._request, self._reply, self._chat = app, request, reply, chat
        self._route, self._digest = allowance.reply_route(request), allowance.page_digest(request, reply)
        self._is_always_answered = declaration_of(request).is_always_answered
        self._is_for_onlooker = allowance.is_onlooker(request, chat) and not self._is_always_answered

    def send(self) -> None:
        telegram, request = self._app.telegram, self._request
        objection = self._table_objects() or self._with_recent_replies(self._take_share)
        if not objection:
            self._note(outcome := send_reply(telegram, request, self._reply))
            if isinstance(outcome, Limited) and isinstance(request, Command):
                self._tell_once(request, held_back())
        elif isinstance(request, Tap):
            send_reply(telegram, request, Reply(self._reply.text or objection))
        else:
            self._tell_once(request, objection)

    def _tell_once(self, command: Command, why: str) -> None:
        """Say why a command gets no reply: in the group while that has room, or else in the private chat."""
        telegram, person, now = self._app.telegram, command.sender.id, time.time()

        def has_room(recent: RecentReplies) -> bool | None:
            """None if this person has been told already."""
            this, told = Answered.of(person, now), recent.told_to_wait
            if any(each.mark == this.mark for each in told):
                return None
            told.append(this)
            is_barred = self._route in recent.barred_until or self._is_barred
            return not is_barred and len(told) <= (1 if self._is_crowded else allowance.TOLD_TO_WAIT)

        if is_private(command.chat):
            return
        if self._is_always_answered and person:
            telegram.say(Place(person), self._reply.page or PublicScreen(self._reply.text))
        elif is_in_group := self._with_recent_replies(has_room):
            self._note(send_reply(telegram, command, Reply(why)))
        elif is_in_group is not None and person:
            telegram.say(Place(person), PublicScreen(why))

    @property
    def _is_barred(self) -> bool:
        return self._chat is not None and time.time() < self._chat.delivery.barred_until(self._route)

    @property
    def _is_crowded(self) -> bool:
        """Whether the players need all of the group's limit."""
        chat = self._chat
        return chat is not None and chat.table.is_on and time.time() < chat.delivery.paced_until

    def _table_objects(self) -> str | None:
        return held_back() if self._is_barred or (self._is_for_onlooker and self._is_crowded) else None

    def _take_share(self, recent: RecentReplies) -> str | None:
        """Gives the reason if there is none to take."""
        if self._digest in recent.public_until:
            return already_in_the_chat()
        if self._route in recent.barred_until:
            return held_back()
        if self._is_for_onlooker:
            this, earlier = Answered.of(self._request.sender.id, time.time()), recent.to_onlookers
            if sum(each.mark == this.mark for each in earlier) >= allowance.EACH_BETWEEN_GAMES:
                return held_back()
            if len(earlier) >= allowance.DURING_A_GAME and self._watches_a_game():
                return held_back()
            earlier.append(this)
        return None

    def _watches_a_game(self) -> bool:
        """In any topic, since they share the group's limit. Somebody who plays at another table does not."""
        home = self._app.pointer(self._request.chat).get_or_blank().chat or self._request.chat
        tables = [stored.table for stored in self._app.tables_in(home) if stored.table.is_on]
        plays = any(table.has_person(self._request.sender.id) for table in tables)
        return not plays and any(table.venue.is_in_group for table in tables)

    def _note(self, outcome: Outcome | None) -> None:
        now = time.time()
        if isinstance(outcome, Limited):
            barred = {self._route: now + outcome.seconds}
            self._with_recent_replies(lambda recent: recent.barred_until.update(barred))
        elif isinstance(self._request, Tap) and is_in_public(outcome):
            public = {self._digest: now + allowance.PUBLIC_PAGE_LASTS}
            self._with_recent_replies(lambda recent: recent.public_until.update(public))

    def _with_recent_replies(self, change: Callable[[RecentReplies], R]) -> R | None:
        if is_private(self._request.chat):
            return None
        try:
            key = chat_key(self._request.chat, "replies")
            return _RepliesDocument(self._app.store, key, RecentReplies).update(change).answer
        except StoreError as error:
            log.warning("A reply could not be counted: %s", error)
            return None


def held_back() -> str:
    return _("Telegram limits how much I may say in a group. Try again shortly.")


def send_reply(telegram: Messenger, event: Update, reply: Reply) -> Outcome | None:
    """Gives what came of the reply's message, if it has one."""
    if isinstance(event, Tap):
        return _answer_tap(telegram, event, reply)
    if reply.page or reply.text:
        page = reply.page or PublicScreen(reply.text)
        if isinstance(event, Command):
            return _answer_command(telegram, event, page, reply.is_personal or not reply.page)
        if isinstance(event, BotStatus):
            return telegram.say(Place(event.chat), page)
    return None


def is_in_public(outcome: Outcome | None) -> bool:
    """Whether the whole chat got the message, whatever was meant."""
    if isinstance(outcome, Done):
        return outcome.address is not None and not outcome.address.receiver
    return isinstance(outcome, Refused) and outcome.leaked is not None


def _answer_tap(telegram: Messenger, tap: Tap, reply: Reply) -> Outcome | None:
    outcome = None
    if reply.file:
        outcome = telegram.send_file(tap, reply.file)
    elif reply.page and is_private(tap.chat):
        outcome = telegram.say(tap.place, reply.page)
    elif reply.page:
        outcome = telegram.whisper(tap.place, tap.sender.id, ReplyToken(time.time(), tap=tap.id), reply.page)
    if isinstance(outcome, Limited | Failed):
        reply = Reply(reply.text or try_again_shortly())
    elif outcome and not isinstance(outcome, Done) and not is_in_public(outcome):
        reply = Reply(reply.if_unsent)
    telegram.make(answer_to(tap, reply))
    return outcome


def answer_to(tap: Tap, reply: Reply) -> Answer:
    return Answer(tap.id, plain(reply.text), reply.alert, reply.url)


def _answer_command(
    telegram: Messenger, command: Command, page: PublicScreen, is_personal: bool
) -> Outcome | None:
    """What nobody else saw being asked is answered to its sender alone, or not at all."""
    if command.is_public and is_personal:
        if command.sender.id:
            outcome = telegram.whisper(command.place, command.sender.id, None, page)
            if is_in_public(outcome) or not isinstance(outcome, Refused):
                return outcome
        if not any(key.style == "danger" for row in page.rows for key in row):  # a question is read in full
            page = PublicScreen(folded_if_long(page.text), page.rows)
    if not command.ephemeral_id:
        return telegram.say(command.place, page)
    token = ReplyToken(time.time(), command=command.ephemeral_id)
    return telegram.whisper(command.place, command.sender.id, token, page) if command.sender.id else None
