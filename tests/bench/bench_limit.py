"""Four people who move 3 s after seeing their turn, under 20 calls a minute; 20 deals a row."""

from functools import partial
from itertools import product

from tests.bench.figures import Figure, on_all_cores
from tests.faults.rate_limit import THINK, play_under_limit

DEALS = 20


def run():
    timed_out = 0
    cases = [
        ("hands do not count", {"ephemerals_count": False}, 3),
        ("hands count", {"ephemerals_count": True}, 3),
        ("hands count, instant lobby", {"ephemerals_count": True, "in_lobby": 0}, None),
    ]
    for command, (case, how, most) in product(("/thirteen", "/ramee", "/house"), cases):
        deals = on_all_cores(partial(play_under_limit, command, **how), range(DEALS))
        moves, seconds, missed, _ = map(sum, zip(*deals, strict=True))
        timed_out += missed
        yield Figure(f"seconds added to a move, {command}, {case}", seconds / moves - THINK, at_most=most)
    yield Figure("turns that timed out", timed_out, "d", at_most=0)
