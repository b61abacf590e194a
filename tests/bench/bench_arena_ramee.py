"""How often Ramee's computer players win, and what `hard` costs."""

import tracemalloc
from functools import partial
from statistics import median

from engine.ramee import DRAW_OPEN, DRAW_STOCK, Move, arrange, discards, suggested, winning_discards
from tests.bench.arena import standard_rows
from tests.bench.bench_ramee import milliseconds
from tests.bench.figures import Figure
from tests.engine.ramee.deals import chosen, mover_view, played_by, ramee

VIEWS_A_TABLE = 80


def greedy(view, random):
    """Takes the open card if that lowers the points, discards to the fewest, and declares when it can.

    Of discards that leave the same points, it makes the one that `suggested` puts first.
    """
    hand, wild, rules = view.hand, view.wild, view.rules
    if view.has_drawn:
        if winning := winning_discards(hand, wild, rules):
            return Move("declare", winning[0])
        points = discards(hand, wild, rules)
        cheapest = [card for card in points if points[card] == min(points.values())]
        return Move("discard", min(cheapest, key=suggested(view).index) if cheapest[1:] else cheapest[0])
    if DRAW_OPEN not in view.moves:
        return DRAW_STOCK
    with_it = (*hand, view.open_card)
    is_lower = min(discards(with_it, wild, rules).values()) < arrange(hand, wild, rules).points
    return DRAW_OPEN if is_lower or winning_discards(with_it, wild, rules) else DRAW_STOCK


def some_views(rules, seats):
    """From whole deals, so that the late, well-melded hands are among them."""
    views = []
    while len(views) < VIEWS_A_TABLE:
        deal = ramee.deal(rules, seats, f"cost {len(views)}".encode())
        *states, _ = played_by(partial(chosen, "normal"), deal)
        views += map(mover_view, states)
    return views


def megabytes(view):
    """At the peak of one choice."""
    tracemalloc.start()
    chosen("hard", view)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def cost_rows(preset, seats):
    views = some_views(ramee.presets[preset], seats)
    times = [milliseconds(chosen, "hard", view) for view in views]
    table, note = f"hard, {preset}, {seats} players", f"median {median(times):.1f} over {len(times)} choices"
    yield Figure(f"{table}: worst CPU ms", max(times), ".1f", at_most=400, note=note)
    yield Figure(f"{table}: MB for that choice", megabytes(views[times.index(max(times))]), ".1f", at_most=50)


def run():
    yield from standard_rows("ramee", "ramee", 2, greedy, (0.55, 0.62))
    for preset, rules in ramee.presets.items():
        for seats in rules.seats:
            yield from cost_rows(preset, seats)
