"""Runs the handler of a command or a tap: at its table if it may change that, and otherwise beside it."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from msgspec.structs import replace

from bot.app.app import App
from bot.app.context import Context
from bot.app.declarations import button_for, declaration_of
from bot.app.replies import reply_language, reply_to
from bot.app.transaction import catch_up, change_table
from bot.chat.buttons import hand_link
from bot.chat.chat import Chat
from bot.chat.delivery.outcomes import move_to
from bot.chat.inputs import Command, Request, Tap, table_named
from bot.chat.reply import Declined, EarlierGame, Reply, UnknownButton, refusal_reply
from bot.chat.screens.question import asker_of, short_id
from bot.chat.screens.table import silenced_note
from bot.table.ids import TableId, is_private
from bot.table.intents import Attend
from bot.table.refusals import Code, Refusal
from bot.table.state import Phase
from bot.text import _, lines, speaking

Q = TypeVar("Q", bound=Request)


def at_table(handle: Callable[[Context, Q], Reply | None]) -> Callable[[App, Q, TableId], None]:
    """Makes a handler of a function that may change the table. A refusal that it raises is the reply."""
    return lambda app, request, table: respond(app, request, table, lambda context: handle(context, request))


def beside_table(handle: Callable[[App, Q, TableId], Reply]) -> Callable[[App, Q, TableId], None]:
    """Makes a handler of a function that reads other items, once the table's results are in them."""

    def handler(app: App, request: Q, table: TableId) -> None:
        stored = catch_up(app, table)
        with speaking(reply_language(stored, request)):
            try:
                reply = handle(app, request, table)
            except Declined as no:
                reply = Reply(str(no))
        reply_to(app, request, reply, stored)

    return handler


def respond(
    app: App,
    request: Request,
    table: TableId,
    handle: Callable[[Context], Reply | None],
    creates: bool = False,
) -> None:
    """As `at_table` does, for a handler that has to look something up first.

    With `creates`, the handler vouches that the sender may make this table.
    """

    def in_their_language(context: Context) -> Reply:
        with speaking(reply_language(context.stored, request)):
            return _respond(context, request, handle)

    # A button or a link can name any table at all.
    is_own = table == TableId(request.sender.id, request.place.topic)
    creates = creates or not table_named(request) or (is_own and declaration_of(request).opens_table)
    change_table(app, table, in_their_language, request, creates=creates)


def _respond(context: Context, request: Request, handle: Callable[[Context], Reply | None]) -> Reply:
    chat, sender = context.chat, request.sender
    silenced = chat.is_silenced
    asked = player.hand if (player := chat.players.get(sender.id)) else None
    is_in_hand = isinstance(request, Tap) and button_for(request).in_hand
    if player:
        player.is_leaving = player.has_blocked = False
        context.stored.page.note_gone(sender.id, context.now * is_in_hand)
    try:
        if isinstance(request, Tap):
            _require_good_tap(chat, request, context.now)
        elif not is_private(request.chat) and request.chat != chat.table_id.chat:
            move_to(chat, request.chat, context.now)
        reply = handle(context) or Reply()
    except (Refusal, Declined) as no:
        reply = Reply(refusal_reply(no, chat, sender.id, context.bot) if isinstance(no, Refusal) else str(no))
        reply = replace(reply, alert=isinstance(no, Refusal) and no.code is Code.MONTHLY_LIMIT)
        finds_nothing = isinstance(no, Refusal) and no.code in (Code.NO_GAME, Code.NO_SEAT_TO_LEAVE)
        if finds_nothing and isinstance(request, Command) and not chat.table.venue.has_link:
            reply = Reply(context.other_play() or reply.text)
        if isinstance(no, Declined) and not no.is_stale:
            return reply
        sent = chat.delivery.sent_at(request.message) if isinstance(request, Tap) else None
        if no.is_stale and sent and (player or chat.delivery.resend_for_onlooker(context.now)):
            sent.digest = ""

    if not context.has_decided:
        with suppress(Refusal):
            context.submit(Attend(sender.person))
    chat.delivery.try_again(context.now)
    context.stored.note_language(sender)
    if player := chat.players.get(sender.id):
        has_copies = chat.table.venue.has_copies
        if has_copies and is_private(request.chat):
            player.topic = request.place.topic
        elif has_copies and declaration_of(request).stores_name and not chat.has_hand_open(sender.id):
            # They have sat down from the group, and may never have started the bot.
            reply = replace(reply, url_without_hand=hand_link(context.bot, chat.table_id))
        may_open_hand = isinstance(request, Tap) or (declaration_of(request).stores_name and not has_copies)
        if may_open_hand and player.hand in (asked, None):
            context.keep_hand_near(request)
    if isinstance(request, Tap):
        _mind_stray(context, request)
        if silenced and not (is_private(request.chat) and chat.table.is_slow):
            why = silenced_note(in_private=is_private(request.chat))
            return replace(reply, if_silenced=lines(why, reply.without_hand or reply.text))
    return reply


def _require_good_tap(chat: Chat, tap: Tap, now: float) -> None:
    declared = button_for(tap)
    is_at_table = tap.chat == chat.id and tap.topic in (None, chat.table_id.topic)
    if chat.table.venue.has_copies and not is_private(tap.chat):
        is_at_table = tap.chat == chat.id  # its group, if it has one
    elif chat.table.venue.has_copies:
        if tap.sender.id not in chat.players:
            raise Declined(_("You have no seat at this table."))
        is_at_table = tap.chat == tap.sender.id
    if tap.chat == chat.table_id.chat != chat.id:
        raise Declined(_("This group has become a supergroup. Tap My hand on the new table."))
    if not is_at_table and not (tap.chat == tap.sender.id and (declared.in_hand or declared.in_private)):
        raise UnknownButton
    if declared.this_game and tap.press.version != chat.table.lobby.version:
        raise EarlierGame
    if declared.is_final and (player := chat.players.get(tap.sender.id)) and now < player.steady_at:
        raise Declined(_("Too quick: your buttons had just changed, so that tap did nothing."))
    if declared.is_answer and asker_of(tap.press) not in ("", short_id(tap.sender.id)):
        raise Declined(_("That question is for somebody else."))
    if declared.is_answer and tap.press.version != chat.table.stage:
        raise Refusal(Code.MOVED_ON)


def _mind_stray(context: Context, tap: Tap) -> None:
    """A message that we do not know of was doubled by a crash, or outlived its deletion."""
    table, delivery, declared = context.table, context.chat.delivery, button_for(tap)
    if delivery.sent_at(tap.message):
        return
    if declared.in_hand:
        # Its owner is looking here, so the hand that we know of may be out of their sight.
        if table.seat_of(tap.sender.id) and table.phase is Phase.PLAYING:
            context.open_hand(tap)
    elif not declared.on_result or (table.phase is Phase.LOBBY and tap.press.version == table.lobby.version):
        delivery.throw_away(tap.message)
