"""How often House Thirteen's computer players are first out, and what `hard` costs."""

import tracemalloc
from functools import partial
from itertools import product
from time import process_time

from engine.house import SWITCHES, Move, has_another_set, ranked_sets
from engine.house.rules import SEATS
from tests.bench.arena import DEALS, standard_rows
from tests.bench.figures import Figure, on_all_cores
from tests.engine.house.contract import random_move
from tests.engine.house.deals import asked, audited, house, played

LONG_RUN = 6 * DEALS
"""The die leaves only about two points between levels, which is also the margin of error of 2,000 deals."""
TABLES = [dict(zip(SWITCHES, values, strict=True)) for values in product(*SWITCHES.values())]
GAMES_A_TABLE = max(1, DEALS // 50)


def eager(view, random):
    """Lays its best set for as long as it has one. Else it picks a kind of move, then a move, at random."""
    if sets := ranked_sets(view):
        return Move("lay more" if has_another_set(view, sets[0]) else "lay", cards=sets[0])
    return random_move(view.moves, random)


def hard_games(seats, switches):
    """Among `hard` players: the most turns a game, CPU seconds a choice, and bytes in use at once."""
    seconds = []

    def timed(game, random):
        view, began = asked(game), process_time()
        move = house.computers["hard"](view, random)
        seconds.append(process_time() - began)
        return move

    # Tracing comes first so that it sees the imports and the caches, and its slowed choices are not timed.
    tracemalloc.start()
    audited(played(timed, seats, "traced", **switches))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    seconds.clear()
    turns = [audited(played(timed, seats, seed, **switches)).turn for seed in range(GAMES_A_TABLE)]
    return max(turns), max(seconds), peak


def costs(seats):
    turns, seconds, peak = map(max, zip(*on_all_cores(partial(hard_games, seats), TABLES), strict=True))
    note = f"{len(TABLES) * GAMES_A_TABLE} games over every switch, the longest of {turns} turns"
    yield Figure(
        f"hard, {seats} players: worst CPU ms a choice", 1000 * seconds, ".1f", at_most=400, note=note
    )
    yield Figure(f"hard, {seats} players: peak MB", peak / 1e6, ".1f", at_most=50)


def run():
    yield from standard_rows("house", "house", 4, eager, (0.28, 0.32), level_deals=LONG_RUN)
    for seats in SEATS:
        yield from costs(seats)
