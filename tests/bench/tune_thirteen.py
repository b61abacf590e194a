"""Tune the weights of Thirteen's `normal`: `python -m tests.bench.tune_thirteen [steps]`.

Each step nudges every weight at random, plays the nudge and its opposite over the same deals, and moves
towards the better (SPSA). Half the deals are against eager rivals, and half against the weights as they stand
in the engine. It prints weights to paste into engine/thirteen/players/weights.py.
"""

import sys
from random import Random

from engine.cards import PACK
from engine.thirteen import Rules
from engine.thirteen.players.masks import each_card, mask_of
from engine.thirteen.players.playout import Turn, play_out
from engine.thirteen.players.tactics import Careful, Eager
from engine.thirteen.players.weights import TUNED, TUNED_SEATS, Weights

RULES = Rules()
SEATS = TUNED_SEATS
DEALS_A_STEP = 200
NUDGES = Weights(*[0.2] * len(TUNED))._replace(straight_card=0.06, alarm=0.6, block=0.06, length=0.8)
STRIDE = 6


def some_deals(count, random):
    """Seat 0 holds the lowest card."""
    cards = list(each_card(mask_of(PACK)))
    for _ in range(count):
        random.shuffle(cards)
        yield sorted((sum(cards[seat::SEATS]) for seat in range(SEATS)), key=lambda hand: not hand & 1)


def win_rate(weights, rivals, deals):
    hero, wins = Careful(RULES, SEATS, weights), 0
    for number, hands in enumerate(deals):
        seat, rival = number % SEATS, rivals[number // SEATS % len(rivals)]
        players = [hero if each == seat else rival for each in range(SEATS)]
        wins += play_out(RULES, hands, 0, players, Turn(0), players[0].open(hands[0]), until=seat).out == [
            seat
        ]
    return wins / len(deals)


def tune(tuned, nudges, score, rivals, steps):
    def moved(weights, signs, by):
        return weights._make(
            old + by * sign * nudge for old, sign, nudge in zip(weights, signs, nudges, strict=True)
        )

    random, weights = Random(f"tuning {tuned}"), tuned
    for step in range(steps):
        deals = list(some_deals(DEALS_A_STEP, random))
        signs = [random.choice((-1, 1)) for _ in weights]
        up, down = (score(moved(weights, signs, by), rivals, deals) for by in (1, -1))
        weights = moved(weights, signs, STRIDE * (1 - step / steps) * (up - down))
    weights = weights._make(round(weight, 2) for weight in weights)
    deals = list(some_deals(8000, random))
    for rival in rivals:
        before, after = (score(each, [rival], deals) for each in (tuned, weights))
        print(f"against {type(rival).__name__}: {before:.1%} before, {after:.1%} after")
    print(weights)


def main(steps=500):
    tune(TUNED, NUDGES, win_rate, [Eager(RULES), Careful(RULES, SEATS)], steps)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
