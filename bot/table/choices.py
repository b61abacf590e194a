"""What a table has chosen in its lobbies, and what its group's admins have chosen for it."""

from datetime import datetime, timedelta, timezone
from enum import StrEnum
from typing import NamedTuple

from bot.structs import Mutable
from engine.game import AnyGame, Setting
from engine.options import with_options

ENDLESS = "endless"
"""As the length of a match: deal after deal, until the table stops."""
USUALLY_ENDLESS = ("tienlen", "mienbac", "points")


class Pace(StrEnum):
    """How long a turn may take."""

    RELAXED = "relaxed"
    FAST = "fast"
    BLITZ = "blitz"
    UNTIMED = "untimed"
    SLOW = "slow"

    @property
    def is_unhurried(self) -> bool:
        return self in (Pace.UNTIMED, Pace.SLOW)


class Setup(Mutable):
    """A table's rules for one game: a preset, and the switches that it has set."""

    preset: str
    switches: dict[str, Setting] = {}
    is_endless: bool | None = None
    """None until the table chooses a length."""


class Choices(Mutable):
    """What a table has chosen in its lobbies. It is remembered from one match to the next."""

    game: str
    setups: dict[str, Setup] = {}
    earlier_setups: dict[str, Setup] = {}
    """Those of the presets that are not chosen now, by game and preset."""
    levels: dict[int, str] = {}
    """By computer. It may be one that the chosen game lacks."""
    pace: Pace = Pace.RELAXED
    hints: bool = False
    house_rules: dict[str, dict[str, int]] = {}
    """The prices that the table has changed, for each game and preset, as in `ramee pool101`."""

    rotates: bool = False
    """Whoever comes last gives up their seat when somebody is waiting."""

    def setup_of(self, game: AnyGame) -> Setup:
        """After a rollback, a setup may name what this release lacks. It then gives way to the default."""
        setup = self.setups.get(game.name)
        if setup and setup.preset in game.presets and setup.switches.keys() <= game.switches.keys():
            return setup
        return Setup(next(iter(game.presets)))

    def choose(self, game: AnyGame, preset: str) -> None:
        """The preset comes with the switches that it last had here."""
        self.game, last = game.name, self.setup_of(game)
        if preset != last.preset:
            if last != Setup(last.preset):
                self.earlier_setups[self.preset_key(game)] = last
            self.setups[game.name] = self.earlier_setups.pop(f"{game.name} {preset}", Setup(preset))

    def preset_key(self, game: AnyGame) -> str:
        return f"{game.name} {self.setup_of(game).preset}"

    def is_endless(self, game: AnyGame) -> bool:
        setup = self.setup_of(game)
        if setup.is_endless is not None or setup.preset not in USUALLY_ENDLESS:
            return bool(setup.is_endless)
        length = game.menu(self.rules_of(game)).length
        return bool(length and length[0] not in setup.switches)

    def rules_of(self, game: AnyGame) -> object:
        setup = self.setup_of(game)
        preset, prices = game.presets[setup.preset], self.house_rules.get(self.preset_key(game), {})
        prices = {name: value for name, value in prices.items() if name in game.menu(preset).prices}
        return game.load_rules(with_options(game.dump_rules(preset), {**setup.switches, **prices}))


class Period(NamedTuple):
    """A calendar month, as `2026-12`, and a week from Monday, as `2026-W53`. Later ones sort later."""

    month: str
    week: str


class GroupSettings(Mutable):
    """A group's settings. Each of its tables keeps a copy, so that no move has to look them up."""

    only_admins_open: bool = False
    language: str = ""
    """Empty for that of whoever opens a table."""
    game: str = "thirteen"
    """The command that /play stands for."""
    pace: Pace | None = None
    """At which a new table starts. None for whatever it played last."""
    has_picture: bool = True
    utc_offset: int = 0
    """Minutes east of UTC, for the end of the standings' week and month."""
    banned: set[int] = set()
    """The people whom an admin has barred from the group's games."""

    def period_of(self, time: float) -> Period:
        there = local_time(time, self.utc_offset)
        return Period(f"{there:%Y-%m}", f"{there:%G-W%V}")


def local_time(time: float, utc_offset: int) -> datetime:
    return datetime.fromtimestamp(time, timezone(timedelta(minutes=utc_offset)))
