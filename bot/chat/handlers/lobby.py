"""Handles the commands that open a game, the lobby's buttons, Next deal and Rematch."""

from enum import StrEnum
from typing import TypeVar

from bot.chat.buttons import Press
from bot.chat.games import GAME_COMMANDS
from bot.chat.handlers.context import Context
from bot.chat.inputs import Command, Request, Tap
from bot.chat.refusals import refusal_text
from bot.chat.reply import Reply, UnknownButton
from bot.chat.state import Menu
from bot.table import intents
from bot.table.events import LobbyOpened
from bot.table.lobby import require_lobby_seat
from bot.table.refusals import Code, Refusal
from bot.table.state import Pace, Phase

Choice = TypeVar("Choice", bound=StrEnum)


def open_game(context: Context, command: Command) -> Reply:
    chat, opens = context.chat, GAME_COMMANDS[command.name]
    intent = intents.Open(command.sender.person, opens.game, command.argument.casefold() or opens.preset)
    try:
        events = context.submit(intent)
    except Refusal as refusal:
        if refusal.code is not Code.MATCH_IS_ON:
            raise
    else:
        if any(isinstance(event, LobbyOpened) for event in events) and not chat.language_is_chosen:
            chat.language = command.sender.language
    return show_table(context, command)


def show_table(context: Context, request: Request) -> Reply:
    chat = context.chat
    if chat.table.phase is Phase.IDLE:
        raise Refusal(Code.NO_GAME)
    chat.edition += 1
    if chat.live_result:
        chat.live_result.edition += 1
    return Reply()


def _choice(kind: type[Choice], press: Press) -> Choice:
    try:
        return kind(press.detail)
    except ValueError:
        raise UnknownButton from None


def _quietly(context: Context, intent: intents.Intent) -> Reply:
    """The changed screen is answer enough."""
    context.submit(intent)
    return Reply()


def add_computer(context: Context, tap: Tap, press: Press) -> Reply:
    return _quietly(context, intents.AddComputer(tap.sender.person))


def remove_computer(context: Context, tap: Tap, press: Press) -> Reply:
    return _quietly(context, intents.RemoveComputer(tap.sender.person))


def choose_level(context: Context, tap: Tap, press: Press) -> Reply:
    computer, _slash, level = press.detail.partition("/")
    if not computer.removeprefix("-").isdigit():
        raise UnknownButton
    return _quietly(context, intents.SetLevel(tap.sender.person, int(computer), level))


def choose_hints(context: Context, tap: Tap, press: Press) -> Reply:
    return _quietly(context, intents.SetHints(tap.sender.person, bool(press.detail)))


def choose_preset(context: Context, tap: Tap, press: Press) -> Reply:
    return _quietly(context, intents.SetPreset(tap.sender.person, press.detail))


def choose_pace(context: Context, tap: Tap, press: Press) -> Reply:
    return _quietly(context, intents.SetPace(tap.sender.person, _choice(Pace, press)))


def choose_switch(context: Context, tap: Tap, press: Press) -> Reply:
    switch, _slash, index = press.detail.partition("/")
    values = context.table.game.switches.get(switch, ())
    if not index.isdigit() or int(index) >= len(values):
        raise UnknownButton
    context.submit(intents.SetSwitch(tap.sender.person, switch, values[int(index)]))
    return Reply(context.screens.switch_label(switch, values[int(index)]))


def show_menu(context: Context, tap: Tap, press: Press) -> Reply:
    require_lobby_seat(context.table, tap.sender.id)
    context.chat.menu = _choice(Menu, press)
    return Reply()


def deal(context: Context, tap: Tap, press: Press) -> Reply:
    try:
        return _quietly(context, intents.Deal(tap.sender.person, tap.id, press.detail == Menu.FILL_SEATS))
    except Refusal as refusal:
        if refusal.code is not Code.TOO_FEW_PLAYERS:
            raise
        context.chat.menu = Menu.FILL_SEATS
        return Reply(refusal_text(refusal, context.chat, tap.sender.id, context.bot))


def next_deal(context: Context, tap: Tap, press: Press) -> Reply:
    return _quietly(context, intents.DealAgain(tap.sender.person, press.stamp, tap.id))


def rematch(context: Context, tap: Tap, press: Press) -> Reply:
    return _quietly(context, intents.Rematch(tap.sender.person, press.stamp))
