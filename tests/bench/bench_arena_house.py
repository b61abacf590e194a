"""How often House Thirteen's computer players are first out, and what `hard` costs."""

import tracemalloc
from dataclasses import replace
from functools import partial
from itertools import product
from statistics import mean, median
from time import process_time

from engine.house import SWITCHES, Move, has_another_set, ranked_sets
from engine.house.rules import SEATS
from tests.bench import duplicate
from tests.bench.arena import DEALS, UNSEEN, contest, wilson
from tests.bench.figures import Figure, on_all_cores
from tests.engine.house.contract import random_move
from tests.engine.house.deals import asked, audited, house, played

LONG_RUN = 6 * DEALS
"""The die leaves under two points between `hard` and `normal`: less than 2,000 deals can show."""
PLAYERS = 4
TABLES = [dict(zip(SWITCHES, values, strict=True)) for values in product(*SWITCHES.values())]
GAMES_A_TABLE = max(1, DEALS // 50)


def eager(view, random):
    """Lays its best set for as long as it has one. Else it picks a kind of move, then a move, at random."""
    if sets := ranked_sets(view):
        return Move("lay more" if has_another_set(view, sets[0]) else "lay", cards=sets[0])
    return random_move(view.moves, random)


def win_rate(label, wins, deals, target=None):
    """With no target, the whole interval must clear chance."""
    low, high = wilson(wins, deals)
    floor = target or wins / deals - low + 1 / PLAYERS
    return Figure(
        label, wins / deals, ".1%", at_least=floor, note=f"{low:.1%} to {high:.1%} over {deals} deals"
    )


def against_weaker_players():
    thinking = []
    for hero, foe, target in [
        ("normal", eager, 0.28),
        ("hard", eager, 0.32),
        ("normal", "easy", None),
        ("hard", "easy", 0.35),
    ]:
        wins, seconds = contest("house", "house", PLAYERS, hero, foe)
        thinking += seconds if hero == "hard" else []
        yield win_rate(f"{hero} against {foe if isinstance(foe, str) else foe.__name__}", wins, DEALS, target)
    yield Figure("hard, median CPU ms a choice", 1000 * median(thinking), ".1f", at_most=100)
    yield Figure("hard, worst CPU ms a choice", 1000 * max(thinking), ".1f", at_most=400)


def hard_in_each_seat(preset, shuffle):
    """Among `normal` players: its place in each deal, and its mean lead in points over the table."""
    places, leads = [], []
    for seat in range(PLAYERS):
        players = ["hard" if other == seat else "normal" for other in range(PLAYERS)]
        *_, end = duplicate.played("house", preset, players, f"{UNSEEN} {shuffle}")
        places.append(house.places(end)[seat])
        leads.append(end.points[seat] - mean(end.points))
    return places, mean(leads)


def hard_against_normal(preset):
    shuffles = on_all_cores(partial(hard_in_each_seat, preset), range(LONG_RUN // PLAYERS))
    places, leads = zip(*shuffles, strict=True)
    label, deals = f"{preset}: hard against normal", PLAYERS * len(shuffles)
    yield win_rate(label, sum(each.count(1) for each in places), deals)
    gains = [(PLAYERS + 1) / 2 - mean(each) for each in places]
    yield replace(duplicate.gain(f"{label}, places above the middle", gains, PLAYERS), form=".3f")
    # Points have no target, since they are only one way out and the places are what is played for.
    yield replace(duplicate.gain(f"{label}, points above the mean", leads, PLAYERS), at_least=None)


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
    yield from against_weaker_players()
    for preset in house.presets:
        yield from hard_against_normal(preset)
    for seats in SEATS:
        yield from costs(seats)
