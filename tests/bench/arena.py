"""One player against a table of others, taking each seat in turn over the same deals."""

import math
import os
import time
from functools import partial
from random import Random
from statistics import median

from engine import GAMES
from tests.bench.figures import Figure, on_all_cores

DEALS = int(os.environ.get("DEALS", 2000))
"""A row. `DEALS=200 make bench ARGS=arena_ramee` gives a rough figure sooner."""
UNSEEN = "arena"
"""Names the seeds of the published figures. Tuning must use others."""


def _play(name, preset, seats, hero, foe, seeds, number):
    game, seat = GAMES[name], number % seats
    hero, foe = (game.computers[player] if isinstance(player, str) else player for player in (hero, foe))
    state = game.deal(game.presets[preset], seats, f"{seeds} {number // seats}".encode())
    random, seconds = Random(f"{seeds} {number}"), []
    while (mover := game.to_move(state)) is not None:
        view, began = game.view(state, mover), time.process_time()
        move = (hero if mover == seat else foe)(view, random)
        if mover == seat and len(view.moves) > 1:
            seconds.append(time.process_time() - began)
        state = game.apply(state, mover, move)
    places = list(game.places(state))
    return places[seat] == 1 and places.count(1) == 1, seconds


def wilson(wins, deals, z=1.96):
    """The 95% interval of a win rate."""
    middle = (wins + z * z / 2) / (deals + z * z)
    half = z * math.sqrt(wins * (deals - wins) / deals + z * z / 4) / (deals + z * z)
    return middle - half, middle + half


def contest(name, preset, seats, hero, foe, deals=DEALS, seeds=UNSEEN):
    """A player is a level, or a function of view and random. Gives wins, and the hero's CPU time a choice."""
    results = on_all_cores(partial(_play, name, preset, seats, hero, foe, seeds), range(deals))
    return sum(won for won, _ in results), [each for _, seconds in results for each in seconds]


def standard_rows(name, preset, seats, rival, targets):
    """`targets` are the win rates wanted of `normal` and `hard` against the rival."""
    rows = [
        ("normal", rival, targets[0]),
        ("hard", rival, targets[1]),
        ("normal", "easy", None),
        ("hard", "normal", None),
    ]
    thinking = []
    for hero, foe, target in rows:
        wins, seconds = contest(name, preset, seats, hero, foe)
        thinking += seconds if hero == "hard" else []
        low, high = wilson(wins, DEALS)
        # Against the level below, the whole interval must clear chance.
        floor = target or wins / DEALS - low + 1 / seats
        label = f"{hero} against {foe if isinstance(foe, str) else foe.__name__}"
        yield Figure(
            label, wins / DEALS, ".1%", at_least=floor, note=f"{low:.1%} to {high:.1%} over {DEALS} deals"
        )
    yield Figure("hard, median CPU ms a choice", 1000 * median(thinking), ".1f", at_most=100)
    yield Figure("hard, worst CPU ms a choice", 1000 * max(thinking), ".1f", at_most=400)
