"""The seconds that 20 calls a minute add to a move: four people, an instant lobby, 20 deals a row."""

from functools import partial
from itertools import product

from tests.bench.figures import Figure, on_all_cores
from tests.faults.rate_limit import play_under_limit

DEALS = 20
CASES = {
    "hands do not count": {"ephemerals_count": False, "think": 3},
    "hands count": {"ephemerals_count": True, "think": 3},
    "hands count, at 10 s a move": {"ephemerals_count": True, "think": 10},
}


def run():
    timed_out = 0
    for command, (case, how) in product(("/thirteen", "/ramee", "/house"), CASES.items()):
        deals = on_all_cores(partial(play_under_limit, command, in_lobby=0, **how), range(DEALS))
        moves, seconds, missed, refused = map(sum, zip(*deals, strict=True))
        timed_out += missed
        yield Figure(
            f"{command}, {case}", seconds / moves - how["think"], at_most=1.5, note=f"{refused} 429s"
        )
    yield Figure("turns that timed out", timed_out, "d", at_most=0)
