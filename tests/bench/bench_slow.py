"""What waiting costs: a pool at the slow pace, and a match that is left until its players are warned."""

from itertools import cycle

from bot.app.ports import RELAY
from bot.table.kinds import DAY
from bot.table.venues import HOUR
from tests.bench import bench_cost
from tests.bench.figures import Figure
from tests.room import START, open_room
from tests.wiretap import tapping

THINK_HOURS = (1, 0.2, 3, 9, 0.5, 2)
COMPUTING_SECONDS = 0.04
"""Assumed of every invocation, even of a link that only sets the next alarm."""


def slow_pool(room):
    room.start("/rummy pool101 slow")
    hours = cycle(THINK_HOURS)
    while (table := room.stored()).in_match:
        if not table.mover:
            room.wait(HOUR)
            continue
        room.wait(0 if table.game.is_mid_turn(table.deal.state) else next(hours) * HOUR)
        room.mover.in_private(room.home).play()


def idle_match(room):
    room.start("/rummy pool101 untimed")
    while room.alarms:
        room.wait(DAY)


def figures_of(name, play):
    with bench_cost.catching_the_log() as log, open_room() as room:
        room.start_the_bot()
        with tapping(room) as invocations:
            play(room)
        days = (invocations[-1].now - START) / DAY
    used, _largest = bench_cost.count_calls(invocations, log)
    used |= bench_cost.billed(used, used["invocations"] * COMPUTING_SECONDS * bench_cost.CPU_SHARE, 0)
    links = [each for each in invocations if each.function == "clock" and RELAY in str(each.event)]
    yield Figure(f"dollars for {name}", sum(bench_cost.dollars(used, 1).values()), ".4f")
    yield Figure("  days", days, ".0f")
    yield Figure(
        "  invocations that only set the next alarm", sum(len(each.calls) == 1 for each in links), ",d"
    )
    for count in ("invocations", "alarms", "write units", "read units", "SQS requests"):
        yield Figure(f"  {count}", used[count], ",d")


def run():
    yield from figures_of("a slow pool", slow_pool)
    yield from figures_of("an idle match", idle_match)
