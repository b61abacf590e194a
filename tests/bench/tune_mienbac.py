"""Tune the weights of `normal` in `mienbac`: `python -m tests.bench.tune_mienbac [steps]`.

It works as tune_thirteen.py does, but for points, which it counts in wins.
"""

import sys

from engine.thirteen.players.northern import Careful, Eager
from engine.thirteen.players.playout import Turn, play_out, worth
from engine.thirteen.players.weights import NORTHERN, NorthernWeights
from engine.thirteen.rules import PRESETS
from tests.bench.tune_thirteen import SEATS, tune

RULES = PRESETS["mienbac"]
NUDGES = NorthernWeights(*[0.25] * len(NORTHERN))._replace(alarm=1, rot=1, length=2, threat=0.7, wins_back=2)


def mean_worth(weights, rivals, deals):
    hero, total = Careful(weights), 0
    for number, hands in enumerate(deals):
        seat, rival = number % SEATS, rivals[number // SEATS % len(rivals)]
        players = [hero if each == seat else rival for each in range(SEATS)]
        ending = play_out(RULES, hands, 0, players, Turn(0), players[0].open(hands[0]), until=seat)
        total += worth(ending, RULES, seat, ())
    return total / len(deals)


def main(steps=300):
    tune(NORTHERN, NUDGES, mean_worth, [Eager(), Careful()], steps)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
