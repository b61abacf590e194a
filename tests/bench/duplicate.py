"""One player against a table of others on duplicate deals: the same cards, with the player in each seat in
turn.
"""

from functools import partial
from math import sqrt
from random import Random
from statistics import mean, stdev

from engine import GAMES
from tests.bench.figures import on_all_cores


def played(name, preset, players, seed):
    """Each state of a deal. A player is a level, or a function of view and random."""
    game, random = GAMES[name], Random(seed)
    state = game.deal(game.presets[preset], len(players), seed.encode())
    yield state
    while (seat := game.to_move(state)) is not None:
        player = game.computers[players[seat]] if isinstance(players[seat], str) else players[seat]
        state = game.apply(state, seat, player(game.view(state, seat), random))
        yield state


def _mean_score(name, preset, seats, hero, foe, seed):
    scores = []
    for seat in range(seats):
        *_, end = played(name, preset, [hero if other == seat else foe for other in range(seats)], seed)
        scores.append(GAMES[name].scores(end)[seat])
    return mean(scores)


def gain(name, preset, seats, hero, foe, shuffles, seeds):
    """The hero's points a deal, and the half-width of their 95% interval."""
    work = partial(_mean_score, name, preset, seats, hero, foe)
    scores = on_all_cores(work, (f"{seeds} {number}" for number in range(shuffles)))
    return mean(scores), 1.96 * stdev(scores) / sqrt(shuffles)
