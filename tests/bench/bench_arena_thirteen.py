"""Thirteen's computer players against greedy ones and each other, and what they cost."""

import tracemalloc
from random import Random
from statistics import median
from time import process_time

from engine import GAMES
from engine.cards import PACK
from engine.thirteen import PASS, strength
from tests.bench.arena import standard_rows
from tests.bench.figures import Figure, from_cold

thirteen = GAMES["thirteen"]
TABLES = [(preset, seats) for preset, rules in thirteen.presets.items() for seats in rules.seats]


def greedy(view, random):
    """Leads the longest play that holds its lowest card, follows with the lowest play that beats, and passes
    only when it must. A bomb counts as higher than any play of the table's own shape.
    """

    def from_the_top(move):
        return sorted(map(strength, move.cards), reverse=True)

    plays = sorted((move for move in view.moves if move != PASS), key=from_the_top)
    if view.to_beat:
        in_kind = [move for move in plays if len(move.cards) == len(view.to_beat)]
        return (in_kind or plays or [PASS])[0]
    lowest = min(view.hand, key=strength)
    return max((move for move in plays if lowest in move.cards), key=lambda move: len(move.cards))


def at_random(state, random):
    return random.choice(thirteen.moves(state))


def as_easy(state, random):
    return thirteen.computers["easy"](thirteen.view(state, state.to_move), random)


def turns(rules, seats, seed, player):
    state, random = thirteen.deal(rules, seats, f"bench {seed}".encode()), Random(seed)
    while state.to_move is not None:
        yield state
        state = thirteen.apply(state, state.to_move, player(state, random))


def moves_a_second(player):
    began = process_time()
    moves = sum(1 for seed in range(200) for _ in turns(thirteen.presets["classic"], 4, seed, player))
    return moves / (process_time() - began)


def early_choices(preset, seats):
    """The dearest views: full hands, and a deal that goes on to the last place."""
    rules = thirteen.switched(thirteen.presets[preset], "scoring", "places")
    for seed in range(5):
        views = [thirteen.view(state, state.to_move) for state in turns(rules, seats, seed, as_easy)]
        yield from [view for view in views if len(view.moves) > 1][:6]


def milliseconds_of_hard(preset, seats):
    times = []
    for view in early_choices(preset, seats):
        began = process_time()
        thirteen.computers["hard"](view, Random(0))
        times.append(1000 * (process_time() - began))
    return times


def megabytes_of_hard():
    """The peak by table, with every cache of plans filled to its limit first."""
    tracemalloc.start()
    fill_the_plans()
    peaks = {}
    for table in TABLES:
        tracemalloc.reset_peak()
        thirteen.computers["hard"](next(early_choices(*table)), Random(0))
        peaks[table] = tracemalloc.get_traced_memory()[1] / 1e6
    return peaks


def fill_the_plans():
    # Imported here so that the timed processes start without them, as a Lambda does.
    from engine.thirteen.players.masks import mask_of, tally_of
    from engine.thirteen.players.plans import PLANS_KEPT
    from engine.thirteen.players.tactics import Careful

    random = Random(0)
    for rules in thirteen.presets.values():
        plan = Careful(rules, 4).plan
        while plan.cache_info().currsize < PLANS_KEPT:
            plan(tally_of(mask_of(random.sample(PACK * 2, 13))))


def run():
    yield from standard_rows("thirteen", "classic", 4, greedy, (0.35, 0.45))
    for (preset, seats), peak in from_cold(megabytes_of_hard).items():
        times = from_cold(milliseconds_of_hard, preset, seats)
        table = f"hard, {preset} for {seats}"
        note = f"median {median(times):.0f}, from a cold start"
        yield Figure(f"{table}, worst CPU ms a choice", max(times), ".1f", at_most=400, note=note)
        yield Figure(f"{table}, peak MB with full caches", peak, ".1f", at_most=50)
    yield Figure("moves a second, at random", moves_a_second(at_random), ",.0f")
    yield Figure("moves a second, by easy", moves_a_second(as_easy), ",.0f")
