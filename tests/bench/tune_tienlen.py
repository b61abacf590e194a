"""Tune `normal`'s wariness in `tienlen` and `demla`: `python -m tests.bench.tune_tienlen [deals]`.

It tries each number in turn over the same deals, against rivals who ignore the prices, and keeps the best.
It prints what to paste into engine/thirteen/players/weights.py.
"""

import sys
from random import Random

from engine.thirteen.players.masks import cards_in
from engine.thirteen.players.playout import Turn, play_out
from engine.thirteen.players.tactics import Careful, Wary
from engine.thirteen.players.weights import WARINESS
from engine.thirteen.rules import PRESETS
from engine.thirteen.scoring import closing_payments, net
from tests.bench.tune_thirteen import SEATS, some_deals

TRIED = {"rot": (0, 2, 4, 6, 9), "fear": (4, 8, 12, 16)}


def points_a_deal(rules, hero, deals):
    rival, points = Careful(rules, SEATS), 0
    for number, hands in enumerate(deals):
        seat = number % SEATS
        players = [hero if each == seat else rival for each in range(SEATS)]
        opening = players[0].open(hands[0])
        ending = play_out(rules, hands, 0, players, Turn(0), opening, until=seat)
        due = closing_payments(rules, ending.out, ending.frozen, list(map(cards_in, ending.hands)))
        points += net(due, seat) + ending.chop_points[seat]
    return points / len(deals)


def main(count=3000):
    deals = list(some_deals(count, Random("tuning wariness")))
    for rules in (PRESETS["tienlen"], PRESETS["demla"]):
        best = WARINESS[rules.scoring]
        print(
            f"{rules.scoring}, ignoring the prices: {points_a_deal(rules, Careful(rules, SEATS), deals):+.3f}"
        )
        for name, values in TRIED.items():
            tried = [best._replace(**{name: value}) for value in values]
            points = {each: points_a_deal(rules, Wary(rules, SEATS, each), deals) for each in tried}
            best = max(points, key=points.get)
            print(name, *(f"{getattr(each, name)}: {won:+.3f}" for each, won in points.items()), sep="   ")
        print(best)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
