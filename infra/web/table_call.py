"""Answers one call from the table page about one table: a poll, a question or a tap."""

import hmac
import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from hashlib import blake2s
from http import HTTPStatus

from bot.chat import page
from bot.chat.ids import PageKey
from bot.chat.inputs import Sender
from bot.chat.screens.table import invitation_to_share
from bot.chat.state import ChatState
from bot.page.parts import Object
from bot.page.questions import QUESTIONS, answer
from bot.page.refusals import not_a_member
from bot.page.requests import TAKE_A_SEAT, BadRequest, Seen, intent_of
from bot.page.table import table_json
from bot.table.refusals import Refusal
from bot.table.state import Link, Table
from bot.words.refusals import link_has_ended, refusal_text
from bot.words.text import plain, speaking
from infra.daily import today_for
from infra.page_transaction import commit
from infra.profiles import with_profile
from infra.services import Services
from infra.settings import Settings
from infra.web.http import Reply, Request, json_reply, reply
from infra.wiring import wire

LARGEST_ID = 2**48
LOOK_AGAIN_EVERY = 30
"""Seconds. An ETag lasts no longer, so that a poll gets to note that its player is there."""


class Declined(Exception):
    """A call is turned down before any table is asked. The exception's text is for the caller."""

    def __init__(self, status: HTTPStatus, reason: str) -> None:
        super().__init__(reason)
        self.status = status


def no_such_table() -> Declined:
    return Declined(HTTPStatus.NOT_FOUND, link_has_ended())


class TableCall:
    """One call about one table, by somebody whom Telegram has vouched for."""

    def __init__(self, request: Request, sender: Sender, key: PageKey, settings: Settings) -> None:
        self._request, self._sender, self._key, self._settings = request, sender, key, settings
        self._services: Services = wire(settings).services

    def poll(self) -> Reply:
        """While the stored item is unchanged, it is not even unpacked."""
        sender, now, tag = self._sender, time.time(), ""
        known = self._request.header("if-none-match").removeprefix("W/")

        def has_changed(item: bytes) -> bool:
            nonlocal tag
            # With the key in it, a table's tag cannot be made up by somebody who lacks that key.
            about = f"{self._key} {sender.id} {sender.language} {now // LOOK_AGAIN_EVERY}"
            tag = f'"{blake2s(about.encode() + item, digest_size=9).hexdigest()}"'
            return tag != known

        loaded = self._services.tables.load_if(self._key.table, now, has_changed)
        if known and known == tag:
            return reply(self._request, HTTPStatus.NOT_MODIFIED, etag=tag)
        chat = self._checked(loaded)
        if page.should_note(chat, sender.id, now):
            chat = self._note_presence(is_there=True)
        return json_reply(self._request, HTTPStatus.OK, self._shown(chat), etag=tag)

    def read(self, part: Callable[[Table], Object]) -> Reply:
        """For a part of the table that a poll leaves out."""
        chat = self._chat()
        with speaking(self._language(chat)):
            return json_reply(self._request, HTTPStatus.OK, part(chat.table))

    def post(self, route: str, body: Object) -> Reply:
        if route == "away":
            self._note_presence(is_there=False)
            return json_reply(self._request, HTTPStatus.OK, {})
        if route in QUESTIONS:
            chat = self._chat()
            with speaking(self._language(chat)):
                try:
                    return json_reply(
                        self._request, HTTPStatus.OK, answer(route, body, self._sender.id, chat.table)
                    )
                except Refusal as refusal:
                    return self._refused(refusal, chat)
        return self._act(route, body)

    def _act(self, route: str, body: Object) -> Reply:
        request = body.get("id", 0)
        if not isinstance(request, int) or not 0 <= request < LARGEST_ID:
            raise BadRequest("an id is a whole number below 2**48")
        sender = self._may_sit() if route in TAKE_A_SEAT else self._sender
        today = today_for(self._services, sender.id) if route == "daily" else None
        refusal = None

        def change(chat: ChatState) -> None:
            nonlocal refusal
            try:
                intent = intent_of(route, body, sender.person, str(request or ""), chat.table, today)
                page.act(chat, intent, sender, request, time.time(), secrets.token_bytes(32))
                refusal = None
            except Refusal as no:
                refusal = no

        chat = commit(self._services, self._load, change)
        if refusal:
            return self._refused(refusal, chat)
        return json_reply(self._request, HTTPStatus.OK, self._shown(chat))

    def _may_sit(self) -> Sender:
        """The key lets anybody watch, but a seat is for the chat's own people. A link's table decides."""
        chat, sender = self._chat(), self._sender
        is_known = bool(chat.table.link) or sender.id == chat.id or sender.id in chat.players
        is_member = is_known or (
            not chat.is_private and self._services.telegram.is_member(chat.id, sender.id)
        )
        if is_member is None:
            raise Declined(HTTPStatus.SERVICE_UNAVAILABLE, "Telegram did not say who is in the group.")
        if not is_member:
            raise Declined(HTTPStatus.FORBIDDEN, not_a_member())
        if chat.table.settings.only_admins_open and not chat.table.is_on:
            sender = replace(sender, is_admin=self._services.telegram.is_admin(chat.id, sender.id))
        return with_profile(self._services, sender, self._key.table.chat)

    def _note_presence(self, is_there: bool) -> ChatState:
        def note(chat: ChatState) -> None:
            page.note_presence(chat, self._sender.id, time.time(), is_there)

        return commit(self._services, self._load, note)

    def _load(self) -> tuple[ChatState, int]:
        chat, version = self._services.tables.load(self._key.table, time.time())
        return self._checked(chat), version

    def _chat(self) -> ChatState:
        return self._load()[0]

    def _checked(self, chat: ChatState | None) -> ChatState:
        if (
            chat
            and hmac.compare_digest(chat.page_secret, self._key.secret)
            and chat.is_among(self._settings.allowed_chats)
        ):
            return chat
        raise no_such_table()

    def _language(self, chat: ChatState) -> str:
        player = chat.players.get(self._sender.id)
        return (player and player.chosen_language) or self._sender.language

    def _shown(self, chat: ChatState) -> Object:
        query, now = self._request.query, time.time()
        numbers = [query.get(name, "") for name in Seen._fields]
        seen = Seen(*(int(text) if text.isdecimal() and len(text) < 16 else 0 for text in numbers))
        with speaking(language := self._language(chat)):
            may_share = chat.table.link is Link.OPEN and self._sender.id in chat.players
            return {
                "language": language,
                "now": now,
                "share": invitation_to_share(chat, self._services.bot) if may_share else "",
                **table_json(chat.table, self._sender.id, seen, now),
            }

    def _refused(self, refusal: Refusal, chat: ChatState) -> Reply:
        with speaking(self._language(chat)):
            reason = plain(refusal_text(refusal, chat.table, self._sender.id))
        told = {"reason": reason, "isStale": refusal.is_stale, "table": self._shown(chat)}
        return json_reply(self._request, HTTPStatus.CONFLICT, told)
