"""The presets `tienlen` and `demla`: random deals, the points that each level gains, and a tap's thinking."""

import math
import os
from dataclasses import replace
from functools import partial
from random import Random
from statistics import mean, stdev
from time import process_time

from bot.table.match import WORK_AT_ONCE, WORK_OF_A_CHOICE
from engine import GAMES
from tests.bench.arena import UNSEEN
from tests.bench.bench_arena_thirteen import from_cold
from tests.bench.figures import Figure, on_all_cores
from tests.engine.thirteen.contract import MOST_MOVES

thirteen = GAMES["thirteen"]
PRESETS = ("tienlen", "demla")
SEATS = 4
RANDOM_DEALS = 10_000
SHUFFLES = int(os.environ.get("SHUFFLES", 40))
"""For a row of `hard`, and three times as many for `normal`. Each is played once from every seat."""
TIME_OUT = 35
"""The Lambda's, in seconds."""
SHARE_OF_A_CORE = 512 / 1769


def is_sound(preset, number):
    """Whether a deal of random moves ends, and sums to zero."""
    random = Random(f"{preset} {number}")
    state = thirteen.deal(thirteen.presets[preset], 2 + number % 3, random.randbytes(8))
    while state.to_move is not None and len(state.history) < MOST_MOVES:
        state = thirteen.apply(state, state.to_move, random.choice(thirteen.moves(state)))
    return state.to_move is None and sum(thirteen.scores(state)) == 0


def blind_hard(view, random):
    """`hard`, told nothing of the points, so that it plays only to go out early."""
    scoring = "places" if view.rules.scoring == "places" else "winner"
    rules = replace(view.rules, southern_scoring=False, scoring=scoring)
    return thirteen.computers["hard"](replace(view, rules=rules), random)


def points(preset, hero, foe, shuffle):
    """The hero's mean score over one shuffle, played from each seat in turn against three of the foe."""
    hero, foe = (thirteen.computers[player] if isinstance(player, str) else player for player in (hero, foe))
    scores = []
    for seat in range(SEATS):
        state = thirteen.deal(thirteen.presets[preset], SEATS, f"{UNSEEN} {preset} {shuffle}".encode())
        while (mover := state.to_move) is not None:
            # Seeded move by move, so that two heroes make the same guesses until their play parts.
            random = Random(f"{shuffle} {len(state.history)}")
            move = (hero if mover == seat else foe)(thirteen.view(state, mover), random)
            state = thirteen.apply(state, mover, move)
        scores.append(thirteen.scores(state)[seat])
    return mean(scores)


def gain(label, by_shuffle):
    """The whole 95% interval must be above zero."""
    middle, half = mean(by_shuffle), 1.96 * stdev(by_shuffle) / math.sqrt(len(by_shuffle))
    note = f"{middle - half:+.2f} to {middle + half:+.2f} over {SEATS * len(by_shuffle)} deals"
    return Figure(f"{label}, points a deal", middle, ".2f", at_least=half, note=note)


def slowest_runs(preset):
    """The most CPU seconds that computers in a row spend of a tap's budget, and of a tick's."""
    slowest = dict.fromkeys((WORK_AT_ONCE, 2 * WORK_AT_ONCE), 0)
    for level in ("hard", "normal"):
        for shuffle in range(6):
            state, moves = thirteen.deal(thirteen.presets[preset], SEATS, bytes([shuffle])), []
            while (mover := state.to_move) is not None:
                began, view = process_time(), thirteen.view(state, mover)
                state = thirteen.apply(state, mover, thirteen.computers[level](view, Random(0)))
                moves.append((WORK_OF_A_CHOICE[level] if len(view.moves) > 1 else 1, process_time() - began))
            for budget in slowest:
                runs = (_seconds_within(budget, moves[start:]) for start in range(len(moves)))
                slowest[budget] = max(slowest[budget], *runs, 0)
    return list(slowest.values())


def _seconds_within(budget, moves):
    return sum(seconds for work, seconds in moves if (budget := budget - work) >= 0)


def run():
    for preset in PRESETS:
        normal = on_all_cores(partial(points, preset, "normal", "easy"), range(3 * SHUFFLES))
        yield gain(f"{preset}: normal against easy", normal)
        hard = on_all_cores(partial(points, preset, "hard", "normal"), range(SHUFFLES))
        yield gain(f"{preset}: hard against normal", hard)
        blind = on_all_cores(partial(points, preset, blind_hard, "normal"), range(SHUFFLES))
        yield gain(f"{preset}: hard less its blind copy", [a - b for a, b in zip(hard, blind, strict=True)])
    for preset in PRESETS:
        sound = on_all_cores(partial(is_sound, preset), range(RANDOM_DEALS))
        yield Figure(f"{preset}: random deals that end and sum to zero", sum(sound), ",", at_least=len(sound))
        for cause, seconds in zip(("tap", "tick"), from_cold(slowest_runs, preset), strict=True):
            name = f"{preset}: slowest computers' run after a {cause}, s at 512 MB"
            note = f"{seconds:.2f} CPU s; the time-out is {TIME_OUT} s"
            yield Figure(name, seconds / SHARE_OF_A_CORE, at_most=TIME_OUT / 10, note=note)
