"""Answers the table page's calls about one table: a poll, a question, an action or a new socket."""

import hmac
import secrets
import time
from collections.abc import Callable
from functools import cached_property
from http import HTTPStatus
from typing import TypeAlias

from msgspec.structs import replace

from bot.app.access import allows, not_allowed, you_are_blocked
from bot.app.app import App
from bot.app.context import apply_intent
from bot.app.ports import Item
from bot.app.push import shown_to
from bot.app.stored import StoredTable
from bot.app.transaction import commit_quietly, fresh_entropy
from bot.app.which_table import last_there, tables_of
from bot.chat.chat import Chat
from bot.chat.inputs import Sender
from bot.chat.screens.table import link_to_table
from bot.games.page import Object
from bot.page.deal import QUESTIONS, answer
from bot.page.reactions import react
from bot.page.requests import TAKE_A_SEAT, BadRequest, Seen, intent_of
from bot.table.clock import deadline, is_evening_over
from bot.table.ids import PageKey, TableId
from bot.table.intents import Attend, Intent, Person
from bot.table.refusals import Code, Refusal
from bot.table.state import Table
from bot.text import _, plain, speaking
from bot.words.refusals import link_has_ended, refusal_text
from engine.game import Json

LARGEST_ID = 2**48

MakeIntent: TypeAlias = Callable[[App, Person, Object], Intent]
Question: TypeAlias = Callable[[App, StoredTable, int, Object], Object]
_ACTIONS: dict[str, MakeIntent] = {}
_QUESTIONS: dict[str, Question] = {}


def on_page_action(route: str) -> Callable[[MakeIntent], MakeIntent]:
    """Declares a feature's route that changes the table. It is given the sender and the request's body."""
    return lambda make: _ACTIONS.setdefault(route, make)


def on_page_question(route: str) -> Callable[[Question], Question]:
    """Declares a feature's route that changes nothing. It is given the sender's id and the request's body."""
    return lambda ask: _QUESTIONS.setdefault(route, ask)


class TurnedDown(Exception):
    """A call is not carried out. The exception's text is for the caller, and so is `more`."""

    def __init__(self, status: HTTPStatus, reason: str, **more: Json) -> None:
        super().__init__(reason)
        self.status, self.more = status, more


def no_such_table() -> TurnedDown:
    return TurnedDown(HTTPStatus.NOT_FOUND, link_has_ended())


def unreadable_table() -> TurnedDown:
    return TurnedDown(
        HTTPStatus.NOT_FOUND, _("I cannot read this table. Send /table in its chat to start afresh.")
    )


def _require_unblocked(app: App, sender: Sender) -> None:
    if sender.id in app.access_list.blocked:
        raise TurnedDown(HTTPStatus.FORBIDDEN, plain(you_are_blocked()))


def usual_key(app: App, sender: Sender) -> PageKey:
    """That of the table where this person's clock runs or where they last were, or else of their own."""
    _require_unblocked(app, sender)

    def is_current(table: Table) -> bool:
        return table.has_person(sender.id) and not is_evening_over(table, time.time())

    def claim(stored: StoredTable) -> tuple[bool, float]:
        table = stored.table
        is_hurried = table.mover is table.seat_of(sender.id) and deadline(table) is not None
        return is_hurried, last_there(sender.id, table)

    if theirs := [each for each in tables_of(app, sender.id) if each.page.secret and is_current(each.table)]:
        return max(reversed(theirs), key=claim).page_key

    def make_key(stored: StoredTable) -> None:
        if not allows(app, stored):
            raise TurnedDown(HTTPStatus.FORBIDDEN, plain(not_allowed(sender.id)))
        stored.page.make_secret(secrets.token_bytes(32))

    return commit_quietly(app, TableId(sender.id), make_key).value.page_key


class PageCall:
    """One call about one table, by somebody whom Telegram has vouched for."""

    def __init__(self, app: App, sender: Sender, key: PageKey, seen: Seen) -> None:
        _require_unblocked(app, sender)
        self._app, self._sender, self._key, self._seen = app, sender, key, seen
        self._document = app.table(key.table)

    def item(self) -> Item | None:
        """The table as it is stored, for a poll to tell whether it has changed."""
        return self._document.item()

    def poll(self, item: Item | None) -> Object:
        stored, person, now = self._checked(self._document.unpacked(item).value), self._sender.id, time.time()
        if (
            stored.table.is_on
            and stored.table.has_person(person)
            and stored.page.is_worth_noting(person, now)
        ):
            stored = self._commit(self._note_present)
        return self._shown(stored)

    def read(self, part: Callable[[Table], Object]) -> Object:
        """For a part of the table that a poll leaves out."""
        return self._ask(lambda stored: part(stored.table))

    def post(self, route: str, body: Object) -> Object:
        person, socket = self._sender.id, str(body.get("socket", ""))
        if route == "away":
            self._commit(lambda stored: self._note_gone(stored, socket))
            return {}
        if route in QUESTIONS:
            return self._ask(lambda stored: answer(route, body, person, stored.table))
        if route in _QUESTIONS:
            return self._ask(lambda stored: _QUESTIONS[route](self._app, stored, person, body))
        return self._act(route, body, socket)

    def listen(self, socket: str) -> bool:
        """Have this socket told of the table's changes. Gives whether there was room for it."""
        return self._document.update(lambda stored: self._add_socket(self._checked(stored), socket)).answer

    def _add_socket(self, stored: StoredTable, socket: str) -> bool:
        sender = self._sender
        return stored.page.add_socket(socket, stored.table, sender.id, sender.language, time.time())

    def _ask(self, question: Callable[[StoredTable], Object]) -> Object:
        stored = self._load()
        with speaking(self._language(stored)):
            try:
                return question(stored)
            except Refusal as refusal:
                raise self._refused(refusal, stored) from None

    def _act(self, route: str, body: Object, socket: str) -> Object:
        """A request that has an id counts once."""
        request = body.get("id", 0)
        if not isinstance(request, int) or not 0 <= request < LARGEST_ID:
            raise BadRequest("an id is a whole number below 2**48")
        sender = self._may_sit() if route in (*TAKE_A_SEAT, *_ACTIONS) else self._sender
        ready = _ACTIONS[route](self._app, sender.person, body) if route in _ACTIONS else None

        def act(stored: StoredTable) -> Refusal | None:
            table, entropy = self._checked(stored).table, fresh_entropy()
            if request and -request in stored.seen:
                return None
            try:
                if route == "react":
                    react(stored.page, table, sender.id, body.get("emoji"), time.time())
                    return None
                if body.get("match", table.lobby.version) != table.lobby.version:
                    raise Refusal(Code.MOVED_ON)
                intent = ready or intent_of(route, body, sender.person, str(request or ""), table)
                if isinstance(intent, Attend) and not table.has_person(sender.id):
                    return None
                apply_intent(stored, intent, time.time(), entropy, self._app)
            except Refusal as refusal:
                return refusal
            if request:
                stored.remember(-request)
            stored.languages.table = stored.languages.table or sender.language
            stored.note_language(sender)
            self._note_present(stored)
            if (own := stored.page.sockets.get(socket)) and not own.player:
                self._add_socket(stored, socket)  # they may just have sat down
            return None

        updated = commit_quietly(self._app, self._key.table, act, socket)
        if updated.answer:
            raise self._refused(updated.answer, updated.value)
        return self._shown(updated.value)

    def _may_sit(self) -> Sender:
        """The key lets anybody watch, but a seat is for the chat's own people. A link's table decides."""
        app, stored, sender = self._app, self._load(), self._sender
        table, chat = stored.table, stored.chat.id
        is_known = table.venue.has_link or sender.id == chat or table.has_person(sender.id)
        is_member = is_known or (table.venue.belongs_to_group and app.telegram.is_member(chat, sender.id))
        if is_member is None:
            raise TurnedDown(HTTPStatus.SERVICE_UNAVAILABLE, "Telegram did not say who is in the group.")
        if not is_member:
            # Telegram may deny a real member to a bot that is no admin, but a tap in the group is proof.
            with speaking(self._profile_language):
                text = _("I cannot see that you are in the group. If you are, join from the table there.")
            raise TurnedDown(HTTPStatus.FORBIDDEN, text, wayIn=link_to_table(Chat(stored)))
        if table.settings.only_admins_open and not table.is_on:
            sender = replace(sender, is_admin=app.telegram.is_admin(chat, sender.id))
        return app.with_profile(sender, stored.id.chat)

    def _note_present(self, stored: StoredTable) -> None:
        if stored.table.has_person(self._sender.id):
            stored.page.note_present(self._sender.id, time.time())

    def _note_gone(self, stored: StoredTable, socket: str) -> None:
        stored.page.note_gone(self._sender.id)
        stored.page.forget_sockets(socket)

    def _commit(self, change: Callable[[StoredTable], None]) -> StoredTable:
        return commit_quietly(self._app, self._key.table, lambda stored: change(self._checked(stored))).value

    def _load(self) -> StoredTable:
        return self._checked(self._document.load().value)

    def _checked(self, stored: StoredTable | None) -> StoredTable:
        if stored and hmac.compare_digest(stored.page.secret, self._key.secret) and allows(self._app, stored):
            return stored
        with speaking(self._profile_language):
            raise no_such_table()

    def _language(self, stored: StoredTable) -> str:
        """The table keeps a copy of its own people's."""
        if self._sender.id in stored.languages.people:
            return stored.languages.chosen_by(self._sender.id) or self._sender.language
        return self._profile_language

    @cached_property
    def _profile_language(self) -> str:
        return self._app.with_profile(self._sender).language

    def _shown(self, stored: StoredTable) -> Object:
        return shown_to(self._app, stored, self._sender.id, self._language(stored), self._seen)

    def _refused(self, refusal: Refusal, stored: StoredTable) -> TurnedDown:
        with speaking(self._language(stored)):
            reason = plain(refusal_text(refusal, stored.table, self._sender.id))
        return TurnedDown(HTTPStatus.CONFLICT, reason, isStale=refusal.is_stale, table=self._shown(stored))
