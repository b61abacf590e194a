"""Taps in a turn of Ramee and of House Thirteen, for four people who play as `easy` does."""

from functools import partial

from bot.chat.buttons import Verb
from tests.bench.figures import Figure, on_all_cores
from tests.room import open_room, presses

DEALS = 60


def one_deal(command, seed):
    with open_room(seed=seed) as room:
        room.start(command)
        before, turns = sum(player.taps for player in room.players), 0
        while (table := room.stored()).mover:
            turns += not table.game.is_mid_turn(table.deal.state)
            mover, shortcut = room.mover, table.game.shortcut(table.view(table.mover))
            if shortcut and shortcut[0].verb == mover.easy_move().verb:
                mover.tap(
                    next(button for button, press in presses(mover.hand) if press.verb is Verb.SHORTCUT)
                )
            else:
                mover.play()
        return sum(player.taps for player in room.players) - before, turns


def run():
    for command, most in (("/ramee", None), ("/rummy", None), ("/house", 3)):
        taps, turns = map(sum, zip(*on_all_cores(partial(one_deal, command), range(DEALS)), strict=True))
        yield Figure(
            f"taps a turn, {command}", taps / turns, at_most=most, note=f"{turns / DEALS:.0f} turns a deal"
        )
