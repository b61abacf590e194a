"""Plays duplicate deals: the same cards again and again, with one player in each seat in turn."""

from math import sqrt
from random import Random
from statistics import mean, stdev

from engine import GAMES
from tests.bench.figures import Figure


def played(name, preset, players, seed):
    """Each state of a deal. A player is a level, or a function of view and random."""
    game = GAMES[name]
    players = [game.computers[player] if isinstance(player, str) else player for player in players]
    state, moves = game.deal(game.presets[preset], len(players), seed.encode()), 0
    yield state
    while (seat := game.to_move(state)) is not None:
        # Seeded move by move, so that two players make the same guesses until their play parts.
        move = players[seat](game.view(state, seat), Random(f"{seed} {moves}"))
        state, moves = game.apply(state, seat, move), moves + 1
        yield state


def lead(name, preset, seats, hero, foe, seed):
    """The hero's score less the table's mean, averaged over every seat of one shuffle."""
    leads = []
    for seat in range(seats):
        *_, end = played(name, preset, [hero if other == seat else foe for other in range(seats)], seed)
        scores = GAMES[name].scores(end)
        leads.append(scores[seat] - mean(scores))
    return mean(leads)


def gain(label, leads, seats):
    """The mean of the shuffles' leads. Its whole 95% interval must be above zero."""
    margin = 1.96 * stdev(leads) / sqrt(len(leads))
    return Figure(label, mean(leads), at_least=margin, note=f"± {margin:.2f} over {seats * len(leads)} deals")
