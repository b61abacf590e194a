"""Four people who move 3 s after seeing their turn, under 20 calls a minute; 20 deals a row."""

from functools import partial

from tests.bench.figures import Figure, on_all_cores
from tests.faults.rate_limit import THINK, play_under_limit

DEALS = 20


def run():
    timed_out = 0
    for command in ("/thirteen", "/ramee", "/house"):
        for counted in (True, False):
            deals = on_all_cores(partial(play_under_limit, command, counted), range(DEALS))
            moves, seconds, missed, _ = map(sum, zip(*deals, strict=True))
            timed_out += missed
            name = f"seconds added to a move, {command}, hands {'count' if counted else 'do not count'}"
            yield Figure(name, seconds / moves - THINK, at_most=3)
    yield Figure("turns that timed out", timed_out, "d", at_most=0)
