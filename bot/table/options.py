"""The choices that the people in a lobby make: its rules, its pace and its computers."""

from bot.structs import copy_of
from bot.table import seats, waiting
from bot.table.choices import ENDLESS, Pace, Setup
from bot.table.intents import Draft, Intent
from bot.table.refusals import Code, Refusal
from bot.table.state import Phase, Seat, Table
from engine import GAMES
from engine.game import AnyGame, Setting


def choose_rules(table: Table, game: AnyGame, preset: str) -> None:
    most = game.seat_counts(game.presets[preset])[-1]
    if sum(not seat.is_computer for seat in table.seats) > most:
        raise Refusal(Code.TOO_MANY_FOR_PRESET, number=most)
    if game is not table.game:
        table.next_deal.last_winner = None
    table.choices.choose(game, preset)
    for seat in table.seats:
        seat.level = table.level_for(seat)
    while len(table.seats) > most:
        seats.unseat_computer(table)


def as_if_chosen(table: Table, game: str, preset: str) -> Table:
    """The table itself if those are its rules, or else an empty one that has them, at this one's prices."""
    if preset not in GAMES[game].presets:
        raise Refusal(Code.UNKNOWN_PRESET, detail=game)
    choices = copy_of(table.choices)
    choices.choose(GAMES[game], preset)
    return table if (game, preset) == (table.game.name, table.preset) else Table(table.version, choices)


def require_lobby_seat(table: Table, person: int) -> Seat:
    if table.phase is not Phase.LOBBY:
        raise Refusal(Code.ALREADY_DEALT)
    return seats.require_seat(table, person)


class AddComputer(Intent):
    """Seat one more computer in the lobby."""

    def apply(self, draft: Draft) -> None:
        table = draft.table
        require_lobby_seat(table, self.by.id)
        if table.is_full:
            raise Refusal(Code.TABLE_FULL)
        table.seats.append(waiting.free_computers(table)[0])


class RemoveComputer(Intent):
    """Take the last computer out of the lobby."""

    def apply(self, draft: Draft) -> None:
        require_lobby_seat(draft.table, self.by.id)
        if not seats.unseat_computer(draft.table):
            raise Refusal(Code.NO_COMPUTER)


class SetLevel(Intent):
    """Choose how well one computer plays."""

    computer: int
    level: str

    def apply(self, draft: Draft) -> None:
        require_lobby_seat(draft.table, self.by.id)
        if self.level not in draft.table.game.levels_for(draft.table.rules):
            raise Refusal(Code.NO_SUCH_CHOICE)
        for seat in draft.table.seats:
            if seat.is_computer and seat.id == self.computer:
                seat.level = draft.table.choices.levels[seat.id] = self.level


class SetHints(Intent):
    """Turn hints on or off for games between people."""

    on: bool

    def apply(self, draft: Draft) -> None:
        require_lobby_seat(draft.table, self.by.id)
        draft.table.choices.hints = self.on


class SetRotation(Intent):
    """Choose whether whoever comes last gives up their seat to somebody who is waiting."""

    on: bool

    def apply(self, draft: Draft) -> None:
        require_lobby_seat(draft.table, self.by.id)
        draft.table.choices.rotates = self.on


class SetPreset(Intent):
    """Choose another preset of the lobby's game."""

    preset: str

    def apply(self, draft: Draft) -> None:
        table = draft.table
        require_lobby_seat(table, self.by.id)
        if self.preset not in table.game.presets:
            raise Refusal(Code.NO_SUCH_CHOICE)
        choose_rules(table, table.game, self.preset)


class SetSwitch(Intent):
    """Change one option of the lobby's rules."""

    switch: str
    value: Setting

    def apply(self, draft: Draft) -> None:
        table, switch, value = draft.table, self.switch, self.value
        require_lobby_seat(table, self.by.id)
        menu = table.menu
        lengths = menu.length[1] if menu.length and menu.length[0] == switch else ()
        # By type too, since True equals 1.
        if not any(
            (type(each), each) == (type(value), value) for each in (*menu.switches.get(switch, ()), *lengths)
        ):
            raise Refusal(Code.NO_SUCH_CHOICE)
        set_switch(table, switch, value)


def set_switch(table: Table, switch: str, value: Setting) -> None:
    game, setup = table.game, table.choices.setup_of(table.game)
    preset, is_length = game.presets[setup.preset], ENDLESS in table.menu.switches[switch]
    rules = game.switched(table.rules, switch, getattr(preset, switch) if value == ENDLESS else value)
    changed = {
        name: getattr(rules, name) for name in game.switches if getattr(rules, name) != getattr(preset, name)
    }
    table.choices.setups[game.name] = Setup(
        setup.preset, changed, value == ENDLESS if is_length else setup.is_endless
    )


class SetPrice(Intent):
    """Change one of the house rules of the lobby's preset."""

    price: str
    value: int

    def apply(self, draft: Draft) -> None:
        table = draft.table
        require_lobby_seat(table, self.by.id)
        if self.value not in table.game.menu(table.rules).prices.get(self.price, ()):
            raise Refusal(Code.NO_SUCH_CHOICE)
        table.choices.house_rules.setdefault(table.choices.preset_key(table.game), {})[self.price] = (
            self.value
        )


class ResetPrices(Intent):
    """Go back to the preset's own prices."""

    def apply(self, draft: Draft) -> None:
        require_lobby_seat(draft.table, self.by.id)
        draft.table.choices.house_rules.pop(draft.table.choices.preset_key(draft.table.game), None)


class SetPace(Intent):
    """Choose how long a turn may take."""

    pace: Pace

    def apply(self, draft: Draft) -> None:
        require_lobby_seat(draft.table, self.by.id)
        draft.table.choices.pace = self.pace
