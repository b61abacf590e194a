"""Each game's screens, and the commands that open it."""

from bot.games.contract import AnyScreens
from bot.games.house.screens import HouseScreens
from bot.games.ramee.screens import RameeScreens
from bot.games.thirteen.screens import ThirteenScreens

SCREENS: dict[str, AnyScreens] = {
    screens.name: screens for screens in (ThirteenScreens(), RameeScreens(), HouseScreens())
}
GAME_COMMANDS = {command: screens for screens in SCREENS.values() for command in screens.commands}
