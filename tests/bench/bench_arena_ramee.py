"""How often Ramee's computer players win, what seeing hidden cards would add, and what a choice costs."""

import tracemalloc
from functools import partial
from statistics import median

from tests.bench.arena import DEALS, UNSEEN, contest, standard_rows, wilson
from tests.bench.bench_ramee import milliseconds
from tests.bench.duplicate import gain, lead
from tests.bench.figures import Figure, on_all_cores
from tests.bench.greedy_ramee import greedy
from tests.bench.peeking_ramee import sees_the_hand, sees_the_stock_too, wins
from tests.engine.ramee.deals import chosen, mover_view, played_by, ramee

VIEWS_A_TABLE = 80
MOST_MS = {"hard": 400, "expert": 300}
DUELS = (("ramee", greedy, 0.68), ("points", "hard", 0.54))
"""The preset, `expert`'s one rival, and the win rate wanted."""
CLOSE_DEALS = DEALS * 4
"""Enough to tell a lead of two points from none."""
PEEKING_DEALS = DEALS // 2
SCORED_DEALS = DEALS * 3 // 5
SCORED_SEATS = {"ramee": 2, "points": 2, "pool101": 3, "pool201": 3, "deals": 3, "twentyone": 4}


def win_rate(hero, preset, foe, won, deals, target=None):
    low, high = wilson(won, deals)
    label = f"{preset}: {hero} against {foe if isinstance(foe, str) else foe.__name__}"
    return Figure(
        label, won / deals, ".1%", at_least=target, note=f"{low:.1%} to {high:.1%} over {deals} deals"
    )


def expert_rows(preset, foe, target, deals=DEALS):
    won, seconds = contest("ramee", preset, 2, "expert", foe, deals)
    yield win_rate("expert", preset, foe, won, deals, target)
    yield Figure(f"{preset}: expert, median CPU ms a choice", 1000 * median(seconds), ".1f")
    yield Figure(
        f"{preset}: expert, worst CPU ms a choice", 1000 * max(seconds), ".1f", at_most=MOST_MS["expert"]
    )


def peeking_rows(preset, foe):
    for peeker in (sees_the_hand, sees_the_stock_too):
        won = sum(on_all_cores(partial(wins, preset, peeker, foe, UNSEEN), range(PEEKING_DEALS)))
        yield win_rate(f"one who {peeker.__name__.replace('_', ' ')}", preset, foe, won, PEEKING_DEALS)


def points_row(preset, seats):
    # In a match many hands are dropped, whoever holds them, which leaves less to tell players apart.
    deals = SCORED_DEALS * (3 if ramee.presets[preset].limit or ramee.presets[preset].chips else 1)
    seeds = [f"{UNSEEN} {number}" for number in range(deals // seats)]
    leads = on_all_cores(partial(lead, "ramee", preset, seats, "expert", "normal"), seeds)
    return gain(f"{preset}, {seats} players: expert's points a deal on normal", leads, seats)


def some_views(rules, seats):
    """From whole deals, so that the late, well-melded hands are among them."""
    views = []
    while len(views) < VIEWS_A_TABLE:
        deal = ramee.deal(rules, seats, f"cost {len(views)}".encode())
        *states, _ = played_by(partial(chosen, "normal"), deal)
        views += map(mover_view, states)
    return views


def megabytes(level, view):
    """At the peak of one choice."""
    tracemalloc.start()
    chosen(level, view)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def cost_rows(level, preset, seats):
    views = some_views(ramee.presets[preset], seats)
    times = [milliseconds(chosen, level, view) for view in views]
    table, note = (
        f"{level}, {preset}, {seats} players",
        f"median {median(times):.1f} over {len(times)} choices",
    )
    yield Figure(f"{table}: worst CPU ms", max(times), ".1f", at_most=MOST_MS[level], note=note)
    slowest = views[times.index(max(times))]
    yield Figure(f"{table}: MB for that choice", megabytes(level, slowest), ".1f", at_most=50)


def run():
    yield from standard_rows("ramee", "ramee", 2, greedy, (0.55, 0.62))
    for preset, foe, target in DUELS:
        yield from expert_rows(preset, foe, target)
        yield from peeking_rows(preset, foe)
    yield from expert_rows("ramee", "hard", None, CLOSE_DEALS)
    for preset, rules in ramee.presets.items():
        yield points_row(preset, SCORED_SEATS[preset])
        for level in MOST_MS:
            for seats in rules.seats:
                yield from cost_rows(level, preset, seats)
