"""Handles what Telegram tells of a chat: the bot's rights, a member who has left, a new id, a pin."""

from contextlib import suppress
from functools import partial

from bot.app.app import App
from bot.app.context import Context
from bot.app.declarations import LEAVE_HANDLERS, MOVE_HANDLERS
from bot.app.documents import Unreadable
from bot.app.recovery import offering_start_afresh
from bot.app.transaction import change_table
from bot.chat.delivery.calls import Delete, Refused
from bot.chat.delivery.outcomes import fall_silent, move_to
from bot.chat.delivery.pins import stop_pinning
from bot.chat.inputs import BotStatus, ChatMoved, MemberLeft, News, PinAnnounced
from bot.chat.messages import Address
from bot.chat.reply import Reply
from bot.chat.screen import PublicScreen, command_text
from bot.games import GAME_COMMANDS
from bot.table.ids import TableId
from bot.table.intents import Person
from bot.table.refusals import Refusal
from bot.table.seats import Leave
from bot.text import _, lines, speaking


def handle_news(app: App, news: News) -> None:
    if isinstance(news, PinAnnounced) and not isinstance(
        app.telegram.make(Delete(Address(news.chat, news.message))), Refused
    ):
        return  # the tables need to know only if the line that announces a pin has to stay
    home = app.home_of(news.chat)
    if isinstance(news, ChatMoved):
        app.note_new_id(home, news.new_chat)
    if isinstance(news, MemberLeft):
        member_is_gone(app, home, news.member)
    tables = app.table_ids(home)
    if isinstance(news, BotStatus) and news.just_added and TableId(home) not in tables:
        tables.append(TableId(home))
    for table in tables:
        with offering_start_afresh(app, news):
            change_table(app, table, partial(_at_table, news), news, creates=True)
    if isinstance(news, ChatMoved):
        for handle in MOVE_HANDLERS:
            with suppress(Unreadable):
                handle(app, home, news.new_chat)


def _at_table(news: News, context: Context) -> Reply | None:
    match news:
        case BotStatus():
            with speaking(context.stored.languages.table or news.sender.language):
                return _bot_status(context, news)
        case MemberLeft():
            with suppress(Refusal):
                context.submit(Leave(Person(news.member)))
        case ChatMoved():
            move_to(context.chat, news.new_chat, context.now)
        case PinAnnounced():  # each deal would add another such line
            stop_pinning(context.chat.delivery, context.now)
    return None


def _bot_status(context: Context, status: BotStatus) -> Reply:
    chat = context.chat
    if chat.table.venue.has_copies:
        return Reply()  # only its opener's blocking is reported here, and a failed call tells of anybody's
    if not status.may_speak:
        fall_silent(chat, str(chat.id), context.now)
        return Reply()
    chat.delivery.try_again(context.now)
    chat.delivery.no_pins_until = 0
    if not status.just_added or chat.is_private:
        return Reply()
    chat.state.generation += 1
    return Reply() if chat.table_id.topic else Reply(page=_greeting(chat.id, context.bot))


def _greeting(chat: int, bot: str) -> PublicScreen:
    first, help_ = (command_text(name, chat, bot) for name in (next(iter(GAME_COMMANDS)), "help"))
    return PublicScreen(
        lines(
            _("I deal cards here, and everyone sees only their own hand."),
            _("Send {game} to open a table, or {help} for more.").format(game=first, help=help_),
        )
    )


def member_is_gone(app: App, home: int, person: int) -> None:
    """Tell the features that somebody has left a group, or is banned from its games."""
    for handle in LEAVE_HANDLERS:
        with suppress(Unreadable):  # their seats must still be given up
            handle(app, home, person)
