"""From a game's command to its first deal, and from one deal to the next."""

import math
from dataclasses import replace

from bot.chat.actions import seats
from bot.chat.actions.match import deal_cards
from bot.chat.actions.moment import Moment, NotOurs, Refusal, Reply, Stale
from bot.chat.buttons import Press
from bot.chat.games import GAME_COMMANDS
from bot.chat.inputs import Command, Request, Tap
from bot.chat.screens.lobby import empty_seats
from bot.chat.words import _
from bot.table import clock
from bot.table.state import LEVELS, Menu, Pace, Phase, Seat, Setup, Table
from engine import GAMES
from engine.game import AnyGame


def open_game(moment: Moment, command: Command) -> Reply:
    table, sender = moment.table, command.sender
    opens = GAME_COMMANDS[command.name]
    game, preset = GAMES[opens.game], command.argument.casefold() or opens.preset
    if preset and preset not in game.presets:
        text = _("I do not know those rules. Choose from: {presets}.")
        raise Refusal(text.format(presets=", ".join(game.presets)))
    if table.in_match:
        return show_table(moment, command)
    if table.phase is not Phase.LOBBY:
        seats.clear_table(moment)
        _open_lobby(moment, sender.id)
        if not table.language_is_chosen:
            table.language = sender.language
    if not table.host or table.host.id == sender.id or not _host_alone_deals(moment):
        _choose(table, game, preset or table.setup_of(game).preset)
    seats.seat_if_room(table, sender)
    if table.is_private:
        seats.seat_computers(table, empty_seats(table))
    return show_table(moment, command)


def show_table(moment: Moment, request: Request) -> Reply:
    table = moment.table
    if table.phase is Phase.IDLE:
        raise moment.no_game()
    table.edition += 1
    for notice in table.notices:
        notice.edition += notice.live
    return Reply()


def _open_lobby(moment: Moment, opener: int) -> None:
    table = moment.table
    if moment.now - table.active > clock.EVENING_ENDS_AFTER:
        table.evening = []
    moment.retire_result()
    table.phase, table.menu, table.sitting = Phase.LOBBY, Menu.CLOSED, table.stamp()
    table.opener, table.opened, table.active = opener, moment.now, moment.now
    table.deal, table.removed, table.replaced = None, [], []
    table.calling = 0 if table.is_private else table.sitting
    moment.seal_next_deal()
    table.edition += 1


def _choose(table: Table, game: AnyGame, preset: str) -> None:
    most = game.seat_counts(game.presets[preset])[-1]
    if sum(not seat.is_computer for seat in table.seats) > most:
        raise Refusal(_("Those rules seat at most {n} players.").format(n=most))
    if game is not table.game:
        table.game_name, table.last_winner = game.name, None
    if preset != table.setup_of(game).preset:
        table.setups[game.name] = Setup(preset)
    while len(table.seats) > most:
        seats.unseat_computer(table)


def _host_alone_deals(moment: Moment) -> bool:
    return moment.now < moment.table.opened + clock.HOST_DEALS_FOR


def _in_lobby(moment: Moment, tap: Tap) -> Seat:
    if moment.table.phase is not Phase.LOBBY:
        raise Stale(_("The cards have been dealt already."))
    return moment.seated(tap.sender.id)


def add_computer(moment: Moment, tap: Tap, press: Press) -> Reply:
    _in_lobby(moment, tap)
    if seats.is_full(moment.table):
        raise Refusal(_("The table is full."))
    seats.seat_computers(moment.table, 1)
    return Reply()


def remove_computer(moment: Moment, tap: Tap, press: Press) -> Reply:
    _in_lobby(moment, tap)
    if not seats.unseat_computer(moment.table):
        raise Stale(_("No computer is seated."))
    return Reply()


def choose_level(moment: Moment, tap: Tap, press: Press) -> Reply:
    _in_lobby(moment, tap)
    seat_id, _slash, level = press.detail.partition("/")
    if level not in LEVELS:
        raise NotOurs
    for seat in moment.table.seats:
        if seat.is_computer and str(seat.id) == seat_id:
            seat.level = level
    return Reply()


def choose_hints(moment: Moment, tap: Tap, press: Press) -> Reply:
    _in_lobby(moment, tap)
    moment.table.hints = bool(press.detail)
    return Reply()


def show_menu(moment: Moment, tap: Tap, press: Press) -> Reply:
    _in_lobby(moment, tap)
    if press.detail not in list(Menu):
        raise NotOurs
    moment.table.menu = Menu(press.detail)
    return Reply()


def choose_preset(moment: Moment, tap: Tap, press: Press) -> Reply:
    _in_lobby(moment, tap)
    if press.detail not in moment.table.game.presets:
        raise NotOurs
    _choose(moment.table, moment.table.game, press.detail)
    return Reply()


def choose_switch(moment: Moment, tap: Tap, press: Press) -> Reply:
    _in_lobby(moment, tap)
    table, game = moment.table, moment.table.game
    switch, _slash, index = press.detail.partition("/")
    values = game.switches.get(switch, ())
    if not index.isdigit() or int(index) >= len(values):
        raise NotOurs
    rules = game.switched(table.rules, switch, values[int(index)])
    switches = {name: getattr(rules, name) for name in game.switches}
    table.setups[game.name] = replace(table.setup_of(game), switches=switches)
    return Reply(moment.screens.switch_label(switch, switches[switch]))


def choose_pace(moment: Moment, tap: Tap, press: Press) -> Reply:
    _in_lobby(moment, tap)
    if press.detail not in list(Pace):
        raise NotOurs
    moment.table.pace = Pace(press.detail)
    return Reply()


def deal(moment: Moment, tap: Tap, press: Press) -> Reply:
    table, seat = moment.table, _in_lobby(moment, tap)
    if table.host and seat is not table.host and _host_alone_deals(moment):
        wait = math.ceil(table.opened + clock.HOST_DEALS_FOR - moment.now)
        text = _("{host} deals. If they do not, you can in {seconds} s.")
        raise Refusal(text.format(host=table.host.label, seconds=wait))
    if len(table.seats) < table.seat_counts[0]:
        if press.detail != Menu.FILL_SEATS:
            table.menu = Menu.FILL_SEATS
            return Reply(_("Too few players. Computers can fill the seats."))
        seats.seat_computers(table, empty_seats(table))
    table.menu = Menu.CLOSED
    moment.mix_in(tap)
    deal_cards(moment)
    return Reply()


def next_deal(moment: Moment, tap: Tap, press: Press) -> Reply:
    table = moment.table
    if table.phase is not Phase.BETWEEN_DEALS or not _is_live(table, press):
        raise Stale(_("That deal has been dealt already."))
    if not table.is_joining(tap.sender.id):
        moment.seated(tap.sender.id)
    moment.retire_result()
    seats.seat_newcomers(table)
    table.edition += 1
    moment.mix_in(tap)
    deal_cards(moment)
    return Reply()


def rematch(moment: Moment, tap: Tap, press: Press) -> Reply:
    table, sender = moment.table, tap.sender
    if table.phase is not Phase.OVER or not _is_live(table, press):
        raise Stale(_("That rematch has been opened already."))
    table.seats = [
        Seat(seat.id, seat.name, seat.level, seat.app_language, seat.chosen_language, hand=seat.hand)
        for seat in table.seats
        if seat.is_computer or seat.is_taken
    ]
    seats.seat_newcomers(table)
    _open_lobby(moment, sender.id)
    seats.seat_if_room(table, sender)
    return Reply()


def _is_live(table: Table, press: Press) -> bool:
    return any(notice.live and notice.stamp == press.stamp for notice in table.notices)
