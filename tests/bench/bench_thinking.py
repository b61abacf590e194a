"""The slowest tap or alarm, with the computers' moves that it sets off, against the Lambda's time-out."""

from time import process_time
from unittest import mock

import handler
from engine import GAMES
from tests.bench.figures import Figure, from_cold
from tests.room import labels, open_room

PRESETS = {"thirteen": ("tienlen", "demla"), "ramee": ("pool101", "pool201", "deals", "twentyone")}
DEALS = 2
"""For each of `hard` and `normal`. The first thinks longest, and the second makes more moves at once."""
TIME_OUT = 35
SHARE_OF_A_CORE = 512 / 1769


def timed(entry_point, seconds):
    def call(event, context):
        began = process_time()
        reply = entry_point(event, context)
        seconds.append(process_time() - began)
        return reply

    return call


def slowest(name, preset):
    """The CPU seconds of a tap and of an alarm, for one person at the largest table of computers."""
    game, taps, alarms = GAMES[name], [], []
    computers = game.seat_counts(game.presets[preset])[-1] - 1
    entry_points = {"webhook": timed(handler.webhook, taps), "clock": timed(handler.clock, alarms)}
    for level in ("hard", "normal"):
        for seed in range(DEALS):
            with open_room(1, seed=seed, pictures=True) as room:
                host = room.open_lobby(f"/{name} {preset}", computers=computers)
                while level == "hard" and (easier := [x for x in labels(room.table) if "normal" in x]):
                    host.tap(easier[0])
                assert [seat.level for seat in room.stored().seats[1:]] == [level] * computers
                with mock.patch.multiple(handler, **entry_points):
                    host.tap("Deal")
                    room.play_deal()
    return max(taps), max(alarms)


def run():
    for name, presets in PRESETS.items():
        for preset in presets:
            for cause, seconds in zip(("tap", "alarm"), from_cold(slowest, name, preset), strict=True):
                label, note = f"{preset}: slowest {cause}, s at 512 MB", f"{seconds:.2f} CPU s"
                yield Figure(label, seconds / SHARE_OF_A_CORE, ".1f", at_most=TIME_OUT / 5, note=note)
