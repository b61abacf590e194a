"""How deals of Ramee go among `easy` players, and what the engine takes for a tap."""

import json
from functools import partial
from statistics import mean, median, quantiles
from time import process_time

from engine.ramee import suggested
from tests.bench.figures import Figure, on_all_cores
from tests.engine.ramee.deals import easy, idled, mover_view, played_by_easy, ramee

DEALS = 300
TABLES = {"ramee": (2, 3, 4, 8), "points": (2, 3, 4, 6)}


def one_deal(seed, preset, seats):
    *_, end = played_by_easy(ramee.deal(ramee.presets[preset], seats, f"bench {seed}".encode()))
    return end.winner is not None, len(end.history) // 2


def milliseconds(work, *arguments):
    start = process_time()
    work(*arguments)
    return 1000 * (process_time() - start)


def views_of_the_largest_hands():
    """Gathered before any is timed, and far more than `arrange` remembers."""
    deals = (ramee.deal(ramee.presets["ramee"], 8, bytes([seed])) for seed in range(20))
    return [
        mover_view(state) for deal in deals for state in played_by_easy(deal) if state.to_move is not None
    ]


def timing(name, times):
    note = f"99th percentile {quantiles(times, n=100)[-1]:.1f}, worst {max(times):.1f}"
    return Figure(f"{name}, median ms", median(times), note=note)


def run():
    for preset, sizes in TABLES.items():
        for seats in sizes:
            deals = on_all_cores(partial(one_deal, preset=preset, seats=seats), range(DEALS))
            declared, turns = zip(*deals, strict=True)
            yield Figure(
                f"{preset}, {seats} players: deals that end by a declaration",
                mean(declared),
                ".1%",
                at_least=0.95 if seats == 4 else None,
                note=f"{DEALS} deals, {mean(turns):.0f} turns a deal",
            )
    views = views_of_the_largest_hands()
    yield timing("a move by easy, 8 players", [milliseconds(easy, view) for view in views])
    yield timing("suggested, 22 cards", [milliseconds(suggested, view) for view in views if view.has_drawn])
    longest = ramee.dump(idled(ramee.deal(ramee.presets["ramee"], 8, bytes(32)), 8 * 60))
    yield timing("loading a deal of 960 moves", [milliseconds(ramee.load, longest) for _ in range(200)])
    yield Figure("bytes of JSON in that deal", len(json.dumps(longest)), "d")
