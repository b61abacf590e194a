"""The lobby: opening one, choosing its rules and computers, and calling for a deal or a rematch."""

import math
from dataclasses import replace

from bot.table import clock, intents, seats, waiting
from bot.table.draft import Draft
from bot.table.events import SwitchesReset
from bot.table.knockouts import require_time_to_rejoin
from bot.table.match import deal_cards
from bot.table.refusals import Code, Refusal
from bot.table.shuffle import mix_in, seal_next_deal
from bot.table.state import ENDLESS, Phase, Seat, Setup, Table, copied
from engine import GAMES
from engine.game import AnyGame, Menu, Setting


def open_game(draft: Draft, intent: intents.Open) -> None:
    table, game, by = draft.table, GAMES[intent.game], intent.by
    if intent.preset and intent.preset not in game.presets:
        raise Refusal(Code.UNKNOWN_PRESET, detail=game.name)
    preset = intent.preset or table.choices.setup_of(game).preset
    length = None if intent.length is None else _length_switch(game.menu(game.presets[preset]), intent.length)
    if table.in_match and not table.lesson:
        raise Refusal(Code.MATCH_IS_ON)
    if table.phase is not Phase.LOBBY:
        seats.open_afresh(draft, by.id)
    is_player = table.seat_of(by.id) is not None and not _seconds_for_host(draft)
    if not table.host or table.host.id == by.id or by.is_admin or is_player:
        _choose(draft, game, preset)
        if length:
            _switch(table, length, intent.length)
    elif game is not table.game or preset != table.choices.setup_of(game).preset:
        raise Refusal(Code.OTHER_LOBBY)
    seats.seat_if_room(draft, by)
    if table.is_solo:
        seats.fill_with_computers(table)


def _length_switch(menu: Menu, number: int) -> str:
    if not menu.length or number not in menu.length[1]:
        raise Refusal(Code.BAD_LENGTH, number=menu.length[1][-1] if menu.length else 0)
    return menu.length[0]


def _choose(draft: Draft, game: AnyGame, preset: str) -> None:
    table = draft.table
    most = game.seat_counts(game.presets[preset])[-1]
    if sum(not seat.is_computer for seat in table.seats) > most:
        raise Refusal(Code.TOO_MANY_FOR_PRESET, number=most)
    if game is not table.game:
        table.choices.game, table.next_deal.last_winner = game.name, None
        for seat in table.seats:
            seat.level = seat.level if seat.level in game.computers else list(game.computers)[-1]
    if preset != table.choices.setup_of(game).preset:
        had_switches = bool(table.choices.setup_of(game).switches)
        table.choices.setups[game.name] = Setup(preset)
        if had_switches:
            draft.events.append(SwitchesReset())
    while len(table.seats) > most:
        seats.unseat_computer(table)


def as_if_chosen(table: Table, game: str, preset: str) -> Table:
    """The table itself if those are its rules, or else an empty one that has them, at this one's prices."""
    if preset not in GAMES[game].presets:
        raise Refusal(Code.UNKNOWN_PRESET, detail=game)
    choices = replace(copied(table.choices), game=game)
    if preset != choices.setup_of(GAMES[game]).preset:
        choices.setups[game] = Setup(preset)
    return table if choices == table.choices else Table(table.counter, choices)


def _seconds_for_host(draft: Draft) -> int:
    """For how much longer the host alone may deal or change the game."""
    return max(0, math.ceil(draft.table.lobby.opened + clock.HOST_DEALS_FOR - draft.now))


def require_lobby_seat(table: Table, person: int) -> Seat:
    if table.phase is not Phase.LOBBY:
        raise Refusal(Code.ALREADY_DEALT)
    return seats.require_seat(table, person)


def add_computer(draft: Draft, intent: intents.AddComputer) -> None:
    table = draft.table
    require_lobby_seat(table, intent.by.id)
    if table.is_full:
        raise Refusal(Code.TABLE_FULL)
    table.seats.append(waiting.free_computers(table)[0])


def remove_computer(draft: Draft, intent: intents.RemoveComputer) -> None:
    require_lobby_seat(draft.table, intent.by.id)
    if not seats.unseat_computer(draft.table):
        raise Refusal(Code.NO_COMPUTER)


def set_level(draft: Draft, intent: intents.SetLevel) -> None:
    require_lobby_seat(draft.table, intent.by.id)
    if intent.level not in draft.table.game.computers:
        raise Refusal(Code.NO_SUCH_CHOICE)
    for seat in draft.table.seats:
        if seat.is_computer and seat.id == intent.computer:
            seat.level = intent.level


def set_hints(draft: Draft, intent: intents.SetHints) -> None:
    require_lobby_seat(draft.table, intent.by.id)
    draft.table.choices.hints = intent.on


def set_rotation(draft: Draft, intent: intents.SetRotation) -> None:
    require_lobby_seat(draft.table, intent.by.id)
    draft.table.choices.rotates = intent.on


def set_preset(draft: Draft, intent: intents.SetPreset) -> None:
    table = draft.table
    require_lobby_seat(table, intent.by.id)
    if intent.preset not in table.game.presets:
        raise Refusal(Code.NO_SUCH_CHOICE)
    _choose(draft, table.game, intent.preset)


def set_switch(draft: Draft, intent: intents.SetSwitch) -> None:
    table, switch, value = draft.table, intent.switch, intent.value
    require_lobby_seat(table, intent.by.id)
    menu = table.menu
    lengths = menu.length[1] if menu.length and menu.length[0] == switch else ()
    # By type too, since True equals 1.
    if not any(
        (type(each), each) == (type(value), value) for each in (*menu.switches.get(switch, ()), *lengths)
    ):
        raise Refusal(Code.NO_SUCH_CHOICE)
    _switch(table, switch, value)


def _switch(table: Table, switch: str, value: Setting) -> None:
    game, setup = table.game, table.choices.setup_of(table.game)
    preset, is_length = game.presets[setup.preset], ENDLESS in table.menu.switches[switch]
    rules = game.switched(table.rules, switch, getattr(preset, switch) if value == ENDLESS else value)
    changed = {
        name: getattr(rules, name) for name in game.switches if getattr(rules, name) != getattr(preset, name)
    }
    table.choices.setups[game.name] = Setup(
        setup.preset, changed, value == ENDLESS if is_length else setup.is_endless
    )


def set_price(draft: Draft, intent: intents.SetPrice) -> None:
    table = draft.table
    require_lobby_seat(table, intent.by.id)
    if intent.value not in table.game.menu(table.rules).prices.get(intent.price, ()):
        raise Refusal(Code.NO_SUCH_CHOICE)
    table.choices.house_rules.setdefault(table.choices.preset_key(table.game), {})[intent.price] = (
        intent.value
    )


def reset_prices(draft: Draft, intent: intents.ResetPrices) -> None:
    require_lobby_seat(draft.table, intent.by.id)
    draft.table.choices.house_rules.pop(draft.table.choices.preset_key(draft.table.game), None)


def set_pace(draft: Draft, intent: intents.SetPace) -> None:
    require_lobby_seat(draft.table, intent.by.id)
    draft.table.choices.pace = intent.pace


def deal(draft: Draft, intent: intents.Deal) -> None:
    table = draft.table
    seat = require_lobby_seat(table, intent.by.id)
    if table.host and seat is not table.host and (wait := _seconds_for_host(draft)):
        raise Refusal(Code.HOST_DEALS, name=table.host.name, number=wait)
    if len(table.seats) < table.seat_counts[0]:
        if not intent.fill_seats:
            raise Refusal(Code.TOO_FEW_PLAYERS)
        seats.fill_with_computers(table)
    if table.host:  # whoever opened the lobby may have left it, or been anonymous
        table.lobby.opener = table.host.id
    mix_in(table, intent.tap)
    deal_cards(draft)


def deal_again(draft: Draft, intent: intents.DealAgain) -> None:
    table = draft.table
    if table.phase is not Phase.BETWEEN_DEALS or intent.turn != table.counter:
        raise Refusal(Code.NEXT_DEAL_TAKEN)
    if not (table.is_joining(intent.by.id) and table.match_rules.takes_newcomers):
        seats.require_seat(table, intent.by.id)
    require_time_to_rejoin(draft, intent.by.id)
    if table.match_rules.takes_newcomers:
        waiting.seat_those_coming(table)
    mix_in(table, intent.tap)
    deal_cards(draft)


def rematch(draft: Draft, intent: intents.Rematch) -> None:
    table = draft.table
    if table.phase is not Phase.OVER or intent.turn != table.counter:
        raise Refusal(Code.REMATCH_TAKEN)
    people = [seat.id for seat in table.people]
    host = table.lobby.opener if table.lobby.opener in people else next(iter(people), intent.by.id)
    is_ready = intent.by.id in people and clock.awaits_rematch(table, draft.now)
    waiting.seat_those_coming(table)
    table.seats = [Seat(seat.id, seat.name, seat.level, full_name=seat.full_name) for seat in table.seats]
    if table.deal and table.daily:
        _choose(draft, table.game, table.deal.preset)
    was_removed = intent.by.id in table.lobby.removed
    seats.open_lobby(draft, host, table.lobby.joining)
    table.lobby.opened -= clock.HOST_DEALS_FOR  # everybody is here already, so anyone seated may deal
    # A table of stored format 1 sealed no deal at the end of a match.
    if (
        is_ready
        and not intent.with_changes
        and table.next_deal.seed
        and len(table.seats) in table.seat_counts
    ):
        mix_in(table, intent.tap)
        deal_cards(draft)
        return
    if not table.next_deal.seed:
        seal_next_deal(draft)
    if not was_removed and intent.by.id not in people:
        seats.seat_or_list(draft, intent.by)
