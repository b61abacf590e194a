"""The slowest tap or alarm, with the computers' moves that it sets off, against the Lambda's time-out."""

from time import process_time
from unittest import mock

import handler
from engine import GAMES
from tests.bench.figures import Figure, from_cold
from tests.room import labels, open_room

PRESETS = {"thirteen": ("classic", "tienlen", "demla"), "ramee": ("ramee", "pool101", "deals", "twentyone")}
LEVELS = ("normal", "hard", "expert")
"""The last thinks longest, and the first makes most moves at once."""
DEALS = 2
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
    """For one person at the largest table of computers: the CPU seconds of a tap, of one among experts, of an
    alarm, and of all that it takes for experts to bring the turn round again.
    """
    game, taps, alarms, rounds = GAMES[name], {level: [] for level in LEVELS}, [], []
    computers = game.seat_counts(game.presets[preset])[-1] - 1
    for steps, level in enumerate(LEVELS):
        entry_points = {"webhook": timed(handler.webhook, taps[level]), "clock": timed(handler.clock, alarms)}
        for seed in range(DEALS):
            with open_room(1, seed=seed, pictures=True) as room:
                host = room.open_lobby(f"/{name} {preset}", computers=computers)
                for lower in LEVELS[:steps]:
                    while easier := [label for label in labels(room.table) if label.endswith(lower)]:
                        host.tap(easier[0])
                assert [seat.level for seat in room.stored().seats[1:]] == [level] * computers
                with mock.patch.multiple(handler, **entry_points):
                    host.tap("Deal")
                    rounds += [*rounds_of(room, alarms)] * (level == "expert")
    return max(map(max, taps.values())), max(taps["expert"]), max(alarms), max(rounds, default=0)


def rounds_of(room, alarms):
    """Plays the deal, and yields the alarms' CPU seconds before each turn of the person's."""
    counted = len(alarms)
    while mover := room.stored().mover:
        if mover.is_computer:
            room.wait(1)
        else:
            yield sum(alarms[counted:])
            counted = len(alarms)
            room.mover.play()


def run():
    limits = {
        "tap": TIME_OUT / 5,
        "tap among experts": TIME_OUT / 5,
        "alarm": TIME_OUT / 5,
        "round": TIME_OUT,
    }
    for name, presets in PRESETS.items():
        for preset in presets:
            for (cause, most), seconds in zip(limits.items(), from_cold(slowest, name, preset), strict=True):
                label, note = f"{preset}: slowest {cause}, s at 512 MB", f"{seconds:.2f} CPU s"
                yield Figure(label, seconds / SHARE_OF_A_CORE, ".1f", at_most=most, note=note)
