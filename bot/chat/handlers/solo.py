"""Handles what deals at once in the private chat: a game against computers, a lesson, and /daily."""

from bot.chat.buttons import Press, Verb
from bot.chat.handlers.context import Context, tap_id
from bot.chat.handlers.hands import open_hand
from bot.chat.handlers.lobby import show_table
from bot.chat.inputs import Command, Request, Tap
from bot.chat.reply import Reply, UnknownButton
from bot.chat.screen import PublicScreen
from bot.chat.screens.start import DAILY, LESSON, give_up_question
from bot.table import intents
from bot.table.refusals import Code, Refusal
from bot.table.state import Phase, Table
from bot.words.daily import daily_result
from bot.words.text import _
from engine import GAMES


def wants_daily(request: Request) -> bool:
    if isinstance(request, Command):
        return request.name == "daily"
    press = request.press
    return press is not None and press.verb in (Verb.SOLO, Verb.REALLY_SOLO) and press.detail == DAILY


def daily(context: Context, command: Command) -> Reply:
    return _deal(context, command, DAILY, ends_match=False)


def deal(context: Context, tap: Tap, press: Press) -> Reply:
    return _deal(context, tap, press.detail, ends_match=press.verb is Verb.REALLY_SOLO)


def leave_lesson(context: Context, tap: Tap) -> Reply:
    context.submit(intents.LeaveLesson(tap.sender.person))
    return Reply(_("You have left the lesson. Send /start for the games."))


def _deal(context: Context, request: Request, choice: str, ends_match: bool) -> Reply:
    intent = _intent(request, choice, ends_match)
    if _is_on_already(context.table, intent):
        if context.table.phase is Phase.PLAYING:
            open_hand(context, request)
        return show_table(context, request)
    try:
        context.submit(intent)
    except Refusal as refusal:
        if refusal.code is Code.MATCH_IS_ON:
            return Reply(page=give_up_question(context.chat, choice))
        if refusal.code is Code.DAILY_PLAYED and (today := request.sender.today) and today.result:
            return Reply(page=PublicScreen(daily_result(today.result)))
        raise
    return Reply()


def _intent(request: Request, choice: str, ends_match: bool) -> intents.Intent:
    person, game = request.sender.person, choice.removeprefix(LESSON)
    if choice == DAILY and request.sender.today:
        return intents.PlayDaily(person, request.sender.today, ends_match)
    if game not in GAMES:
        raise UnknownButton
    if game != choice:
        return intents.Learn(person, game, ends_match)
    return intents.PlayAlone(person, game, tap_id(request), ends_match)


def _is_on_already(table: Table, intent: intents.Intent) -> bool:
    if not (table.is_solo and table.in_match):
        return False
    match intent:
        case intents.PlayDaily(today=today):
            return table.daily is not None and table.daily.day == today.day
        case intents.Learn(game=game):
            return bool(table.lesson) and game == table.game.name
        case intents.PlayAlone(game=game):
            return not (table.lesson or table.daily) and game == table.game.name
    return False
