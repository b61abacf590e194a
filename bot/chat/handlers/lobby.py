"""Handles the commands that open a game, the lobby's buttons, Next deal and Rematch."""

from enum import StrEnum
from typing import TypeVar

from bot.chat.buttons import Press, Verb
from bot.chat.games import GAME_COMMANDS
from bot.chat.handlers.context import Context
from bot.chat.handlers.hands import open_hand
from bot.chat.inputs import Command, Request, Tap
from bot.chat.messages import TABLE, notice_slot
from bot.chat.refusals import refusal_reply
from bot.chat.reply import Declined, Reply, UnknownButton, try_again_shortly
from bot.chat.state import Menu
from bot.table import intents
from bot.table.clock import EVENING_ENDS_AFTER
from bot.table.events import LobbyOpened
from bot.table.lobby import require_lobby_seat
from bot.table.names import tidy
from bot.table.refusals import Code, Refusal
from bot.table.state import Pace, Phase, Table
from bot.words.lobby import switch_label
from bot.words.presets import preset_and_length
from bot.words.text import _
from engine import GAMES

Choice = TypeVar("Choice", bound=StrEnum)

LONGEST_TITLE = 24


def open_game(context: Context, command: Command) -> Reply:
    chat, (game, preset, length) = context.chat, chosen_rules(context.table, command.name, command.argument)
    chat.has_main_app, chat.title = command.has_main_app, tidy(command.title, LONGEST_TITLE)
    is_over = not chat.table.is_on and context.now - chat.table.clock.active > EVENING_ENDS_AFTER
    if is_over and not chat.is_private:
        chat.page_secret = ""  # a link that got out lasts for one evening
    try:
        events = context.submit(intents.Open(command.sender.person, game, preset, length))
    except Refusal as refusal:
        if refusal.code is not Code.MATCH_IS_ON:
            raise
        return show_table(context, command)
    if any(isinstance(event, LobbyOpened) for event in events):
        last = chat.language if chat.language_is_chosen else command.sender.language
        chat.language = chat.table.settings.language or last
    shown = show_table(context, command)
    if chat.table.game.name == game and chat.table.choices.setup_of(GAMES[game]).preset == preset:
        return shown
    return Reply(_("A lobby with other rules is open already. Its players can change them, or close it."))


def chosen_rules(table: Table, command: str, argument: str) -> tuple[str, str, int | None]:
    """The game, preset and length of match that a game's command asks for."""
    game = GAMES[GAME_COMMANDS[command].game]
    preset, length = preset_and_length(game, argument)
    return game.name, preset or _usual_preset(table, command), length


def rules_named(table: Table, argument: str) -> tuple[str, str, int | None]:
    """The same for a preset's name, or for a game's command and whatever may follow it."""
    name, _space, rest = argument.casefold().removeprefix("/").partition(" ")
    for command, opens in GAME_COMMANDS.items():
        if preset_and_length(GAMES[opens.game], argument)[0] in GAMES[opens.game].presets:
            return chosen_rules(table, command, argument)
    if name not in GAME_COMMANDS:
        text = _("I do not know that game. Choose from: {games}.")
        raise Declined(text.format(games=", ".join(GAME_COMMANDS)))
    return chosen_rules(table, name, rest)


def _usual_preset(table: Table, command: str) -> str:
    """A command opens its own preset.

    A game's first command also reopens one that has no command of its own.
    """
    opens = GAME_COMMANDS[command]
    siblings = [other for other in GAME_COMMANDS.values() if other.game == opens.game]
    last = table.choices.setup_of(GAMES[opens.game]).preset
    return last if opens == siblings[0] and all(other.preset != last for other in siblings) else opens.preset


def show_table(context: Context, request: Request) -> Reply:
    chat = context.chat
    if chat.table.phase is Phase.IDLE:
        raise Refusal(Code.NO_GAME)
    if chat.table.link:
        return _show_own_copy(context, request)
    if request.sender.id in chat.players:
        chat.thread = request.thread
    elif request.thread not in (0, chat.thread):
        return Reply(_("The table is in another thread of this group."))
    elif not chat.delivery.resend_for_onlooker(context.now):
        return Reply(try_again_shortly())
    chat.edition += 1
    if chat.live_result:
        chat.live_result.edition += 1
    return Reply()


def _show_own_copy(context: Context, request: Request) -> Reply:
    """At a table by link, the other people's chats stay as they are."""
    chat, person = context.chat, request.sender.id
    screen = notice_slot(chat.live_result.stamp) if chat.live_result else TABLE
    chat.delivery.post_again(chat.reader(person).slot(screen))
    if chat.table.phase is Phase.PLAYING and chat.table.seat_of(person):
        open_hand(context, request)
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


def choose_rotation(context: Context, tap: Tap, press: Press) -> Reply:
    return _quietly(context, intents.SetRotation(tap.sender.person, bool(press.detail)))


def choose_preset(context: Context, tap: Tap, press: Press) -> Reply:
    return _quietly(context, intents.SetPreset(tap.sender.person, press.detail))


def choose_pace(context: Context, tap: Tap, press: Press) -> Reply:
    return _quietly(context, intents.SetPace(tap.sender.person, _choice(Pace, press)))


def choose_switch(context: Context, tap: Tap, press: Press) -> Reply:
    switch, _slash, index = press.detail.partition("/")
    values = context.table.menu.switches.get(switch, ())
    if not index.isdigit() or int(index) >= len(values):
        raise UnknownButton
    context.submit(intents.SetSwitch(tap.sender.person, switch, values[int(index)]))
    context.chat.switches_were_reset = False
    return Reply(switch_label(context.table, switch, values[int(index)]))


def choose_length(context: Context, tap: Tap, press: Press) -> Reply:
    length = context.table.game.menu(context.table.rules).length
    if not length or not press.detail.isdigit():
        raise UnknownButton
    context.submit(intents.SetSwitch(tap.sender.person, length[0], int(press.detail)))
    return Reply(context.words.switch_label(length[0], int(press.detail)))


def choose_price(context: Context, tap: Tap, press: Press) -> Reply:
    """The button names no price to reset them all, a price to choose it, or a price and its new value."""
    price, _slash, value = press.detail.partition("/")
    if not price:
        return _quietly(context, intents.ResetPrices(tap.sender.person))
    if value.isdigit():
        context.submit(intents.SetPrice(tap.sender.person, price, int(value)))
        return Reply(f"{context.words.price_label(price)} {int(value)}")
    require_lobby_seat(context.table, tap.sender.id)
    context.chat.price = price
    return Reply()


def rejoin(context: Context, tap: Tap, press: Press) -> Reply:
    context.submit(intents.Rejoin(tap.sender.person))
    return Reply(_("You are back in."))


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
        return Reply(refusal_reply(refusal, context.chat, tap.sender.id, context.bot))


def next_deal(context: Context, tap: Tap, press: Press) -> Reply:
    return _quietly(context, intents.DealAgain(tap.sender.person, press.stamp, tap.id))


def rematch(context: Context, tap: Tap, press: Press) -> Reply:
    return _quietly(
        context, intents.Rematch(tap.sender.person, press.stamp, tap.id, press.verb is Verb.CHANGE)
    )
