"""The commands that open a game, the lobby's buttons, Next deal and Rematch."""

from contextlib import suppress
from enum import StrEnum
from functools import partial
from typing import TypeVar

from bot.app.app import App
from bot.app.context import Context
from bot.app.declarations import Where, Who, on_button, on_command
from bot.app.documents import Unreadable
from bot.app.requests import at_table, respond
from bot.app.solo import deal_alone, has_agreed, on_solo_button
from bot.app.which_table import sits_there
from bot.chat.arguments import chosen_rules, names_rules, rules_named, split_pace
from bot.chat.buttons import Press, Verb, hand_link
from bot.chat.inputs import Command, Request, Tap
from bot.chat.reply import Reply, UnknownButton
from bot.chat.screen import PublicScreen
from bot.chat.screens.question import question_screen
from bot.chat.screens.table import another_table_button
from bot.chat.state import Menu
from bot.games import GAME_COMMANDS, WORDS
from bot.table.actions import Act, Cost, actions, cost_of_ending
from bot.table.choices import GroupSettings, Pace
from bot.table.clock import is_evening_over
from bot.table.decide import decide
from bot.table.events import LobbyOpened
from bot.table.ids import TableId, is_private
from bot.table.knockouts import Rejoin
from bot.table.lobby import DealAgain, Open, Rematch, StartMatch
from bot.table.names import LONGEST_TITLE, tidy
from bot.table.options import (
    AddComputer,
    RemoveComputer,
    ResetPrices,
    SetHints,
    SetLevel,
    SetPace,
    SetPreset,
    SetPrice,
    SetRotation,
    SetSwitch,
    require_lobby_seat,
)
from bot.table.refusals import Code, Refusal
from bot.table.solo import ChangeGame, PlayAlone
from bot.table.state import Phase, Table
from bot.text import N_, _, dotted
from bot.words.lobby import switch_label
from bot.words.presets import preset_and_length, preset_name
from bot.words.questions import loss_of
from bot.words.refusals import refusal_text
from engine import GAMES

Choice = TypeVar("Choice", bound=StrEnum)


@on_command(
    "play",
    N_("Open the group's usual game"),
    order=10,
    where=Where.GROUPS,
    is_ours=names_rules,
    who=Who.BY_RANK,
    stores_name=True,
    opens_table=True,
)
def open_game(app: App, command: Command, table: TableId) -> None:
    """Looks up what a new table needs to know, and which game /play stands for."""
    settings, has_main_app = None, False
    if not is_private(command.chat):
        with suppress(Unreadable):  # the table then keeps its copy
            settings = app.settings(table.chat).get()
        has_main_app = bool(app.app_url) and app.telegram.has_main_app()
    # After a rollback, the settings may name a game that this release lacks.
    names = (command.name, (settings or GroupSettings()).game, *GAME_COMMANDS)
    name = next(name for name in names if name in GAME_COMMANDS)

    def handle(context: Context) -> Reply:
        if settings:
            context.stored.adopt(settings)
        context.chat.state.has_main_app = has_main_app
        return _open_game(
            context, command, *chosen_rules(context.table, name, command.argument.rstrip(".,!?"))
        )

    respond(app, command, table, handle)


def _pitch(command: str) -> str:
    return WORDS[GAME_COMMANDS[command].game].pitch(command)


for _name in GAME_COMMANDS:
    on_command(
        _name, partial(_pitch, _name), is_ephemeral=True, who=Who.BY_RANK, stores_name=True, opens_table=True
    )(open_game)


def _open_game(
    context: Context, command: Command, game: str, preset: str, length: int | None, pace: Pace | None
) -> Reply:
    stored, languages = context.stored, context.stored.languages
    person, rules = command.sender.id, " ".join(str(word) for word in (preset, length, pace) if word)

    opening = Open(command.sender.person, game, preset, length, pace)

    def another_table(why: str) -> Reply:
        if stored.table.settings.only_admins_open and not command.sender.is_admin:
            return Reply(why)
        text = f"{why} {_('You can open another table beside it.')}"
        return Reply(page=PublicScreen(text, [[another_table_button(context.chat, rules)]]), is_personal=True)

    def ask(cost: Cost) -> Reply:
        name = dotted(WORDS[game].title(), preset_name(GAMES[game], preset))
        page = question_screen(context.chat, person, Act.PLAY_ANOTHER, cost, Verb.CHANGE_GAME, rules, name)
        is_outsider = stored.table.venue.is_in_group and not stored.table.seat_of(person)  # an admin
        rows = [*page.rows, *[[another_table_button(context.chat, rules)]] * is_outsider]
        return Reply(page=PublicScreen(page.text, rows), is_personal=True)

    stored.chat.title = tidy(command.title, LONGEST_TITLE)
    if is_evening_over(stored.table, context.now) and stored.table.venue.is_in_group:
        stored.page.secret = ""  # a link that got out lasts for one evening
    try:
        if _takes_others_by_surprise(stored.table, command, game, preset):
            decide(stored.table, opening, context.now, b"")  # whoever would be refused is not asked
            return ask(Cost.CHANGES_LOBBY)
        events = context.submit(opening)
    except Refusal as refusal:
        if refusal.code is Code.OTHER_LOBBY and stored.table.venue.is_in_group:
            return another_table(refusal_text(refusal, stored.table, person))
        if refusal.code is not Code.MATCH_IS_ON:
            raise
        table = stored.table
        is_the_same = (game, preset, length, pace or table.pace) == (
            table.game.name,
            table.preset,
            None,
            table.pace,
        )
        if not table.venue.takes_friends and (table.kind.is_set_deal or not is_the_same):
            cost = cost_of_ending(table, person)
            assert cost
            return ask(cost)
        shown = context.show_table(command)
        if table.seat_of(person) and (is_the_same or (game == table.game.name and not command.argument)):
            return shown
        return another_table(_("A game is on here."))
    if any(isinstance(event, LobbyOpened) for event in events):
        last = languages.table if languages.is_chosen else command.sender.language
        languages.table = stored.table.settings.language or last
    shown = context.show_table(command)
    if stored.table.venue.is_in_group and stored.table.is_full and not stored.table.has_person(person):
        return another_table(_("The table is full."))
    if stored.table.game.name == game and stored.table.choices.setup_of(GAMES[game]).preset == preset:
        return shown
    return Reply(_("A lobby with other rules is open already. Its players can change them, or close it."))


def _takes_others_by_surprise(table: Table, command: Command, game: str, preset: str) -> bool:
    """Whether the command would make another game of a lobby in which other people sit."""
    has_others = table.phase is Phase.LOBBY and any(seat.id != command.sender.id for seat in table.people)
    named, _length = preset_and_length(GAMES[game], split_pace(command.argument)[0])
    return has_others and (game != table.game.name or (preset != table.preset and not named))


@on_button(Verb.CHANGE_GAME, is_answer=True, who=Who.BY_RANK, stores_name=True)
@at_table
def change_game(context: Context, tap: Tap) -> None:
    intent = Open if context.table.venue.takes_friends else ChangeGame
    context.submit(
        intent(tap.sender.person, *rules_named(context.table, tap.press.detail.partition(" /")[0]))
    )


@on_solo_button()
@at_table
def play_alone(context: Context, tap: Tap) -> Reply:
    table, game = context.table, tap.press.detail
    if game not in GAMES:
        raise UnknownButton
    intent = PlayAlone(tap.sender.person, game, tap.id, has_agreed(tap))
    return deal_alone(context, tap, intent, game, not table.kind.is_set_deal and game == table.game.name)


@on_command("table", N_("Bring the table to the bottom"), order=41, could_mean=sits_there)
@on_button(Verb.TABLE, on_result=True, in_private=True)
@at_table
def show_table(context: Context, request: Request) -> Reply:
    if isinstance(request, Tap) and not context.table.has_person(request.sender.id):
        raise Refusal(Code.NO_SEAT_TO_LEAVE)
    return context.show_table(request)


def _choice(kind: type[Choice], press: Press) -> Choice:
    try:
        return kind(press.detail)
    except ValueError:
        raise UnknownButton from None


@on_button(Verb.ADD_COMPUTER, this_game=True)
@at_table
def add_computer(context: Context, tap: Tap) -> None:
    context.submit(AddComputer(tap.sender.person))


@on_button(Verb.REMOVE_COMPUTER, this_game=True)
@at_table
def remove_computer(context: Context, tap: Tap) -> None:
    context.submit(RemoveComputer(tap.sender.person))


@on_button(Verb.LEVEL, this_game=True)
@at_table
def choose_level(context: Context, tap: Tap) -> None:
    computer, _slash, level = tap.press.detail.partition("/")
    if not computer.removeprefix("-").isdigit():
        raise UnknownButton
    context.submit(SetLevel(tap.sender.person, int(computer), level))


@on_button(Verb.HINTS, this_game=True)
@at_table
def choose_hints(context: Context, tap: Tap) -> None:
    context.submit(SetHints(tap.sender.person, bool(tap.press.detail)))


@on_button(Verb.ROTATION, this_game=True)
@at_table
def choose_rotation(context: Context, tap: Tap) -> None:
    context.submit(SetRotation(tap.sender.person, bool(tap.press.detail)))


@on_button(Verb.PRESET, this_game=True)
@at_table
def choose_preset(context: Context, tap: Tap) -> None:
    context.submit(SetPreset(tap.sender.person, tap.press.detail))


@on_button(Verb.PACE, this_game=True)
@at_table
def choose_pace(context: Context, tap: Tap) -> None:
    context.submit(SetPace(tap.sender.person, _choice(Pace, tap.press)))


@on_button(Verb.SWITCH, this_game=True)
@at_table
def choose_switch(context: Context, tap: Tap) -> Reply:
    switch, _slash, index = tap.press.detail.partition("/")
    values = context.table.menu.switches.get(switch, ())
    if not index.isdigit() or int(index) >= len(values):
        raise UnknownButton
    context.submit(SetSwitch(tap.sender.person, switch, values[int(index)]))
    return Reply(switch_label(context.table, switch, values[int(index)]))


@on_button(Verb.LENGTH, this_game=True)
@at_table
def choose_length(context: Context, tap: Tap) -> Reply:
    length = context.table.game.menu(context.table.rules).length
    if not length or not tap.press.detail.isdigit():
        raise UnknownButton
    context.submit(SetSwitch(tap.sender.person, length[0], int(tap.press.detail)))
    return Reply(context.words.switch_label(length[0], int(tap.press.detail)))


@on_button(Verb.PRICE, this_game=True)
@at_table
def choose_price(context: Context, tap: Tap) -> Reply | None:
    """The button names no price to reset them all, a price to choose it, or a price and its new value."""
    price, _slash, value = tap.press.detail.partition("/")
    if not price:
        context.submit(ResetPrices(tap.sender.person))
    elif value.isdigit():
        context.submit(SetPrice(tap.sender.person, price, int(value)))
        return Reply(f"{context.words.price_label(price)} {int(value)}")
    else:
        require_lobby_seat(context.table, tap.sender.id)
        context.chat.state.price = price
    return None


@on_button(Verb.MENU, this_game=True)
@at_table
def show_menu(context: Context, tap: Tap) -> None:
    require_lobby_seat(context.table, tap.sender.id)
    context.chat.state.menu = _choice(Menu, tap.press)


@on_button(Verb.DEAL, this_game=True)
@at_table
def deal(context: Context, tap: Tap) -> Reply:
    try:
        context.submit(StartMatch(tap.sender.person, tap.id, tap.press.detail == Menu.FILL_SEATS))
    except Refusal as refusal:
        if refusal.code is Code.TOO_FEW_PLAYERS:
            context.chat.state.menu = Menu.FILL_SEATS
        raise
    is_elsewhere = context.chat.is_private and not is_private(tap.chat)
    return Reply(url=hand_link(context.bot, context.stored.id) * is_elsewhere)


@on_button(Verb.REJOIN, this_game=True, on_result=True, in_private=True, is_final=True)
@at_table
def rejoin(context: Context, tap: Tap) -> Reply:
    context.submit(Rejoin(tap.sender.person))
    return Reply(_("You are back in."))


@on_button(Verb.NEXT_DEAL, on_result=True)
@on_button(Verb.REALLY_NEXT_DEAL, is_answer=True)
@at_table
def next_deal(context: Context, tap: Tap) -> Reply:
    table, person = context.table, tap.sender.id
    cost = actions(table, person).get(Act.NEXT_DEAL)
    if cost and (tap.press.verb, tap.press.version) == (Verb.NEXT_DEAL, table.version):
        asked = question_screen(context.chat, person, Act.NEXT_DEAL, cost, Verb.REALLY_NEXT_DEAL)
        return Reply(page=asked, if_unsent=loss_of(table, cost))
    context.submit(DealAgain(tap.sender.person, tap.press.version, tap.id))
    return Reply()


@on_button(Verb.REMATCH, on_result=True, who=Who.BY_RANK, stores_name=True)
@on_button(Verb.CHANGE, on_result=True, who=Who.BY_RANK, stores_name=True)
@at_table
def rematch(context: Context, tap: Tap) -> Reply:
    context.submit(Rematch(tap.sender.person, tap.press.version, tap.id, tap.press.verb is Verb.CHANGE))
    is_elsewhere = is_private(tap.chat) and not context.chat.is_private
    return Reply(_("The lobby is in the group."), alert=True) if is_elsewhere else Reply()
