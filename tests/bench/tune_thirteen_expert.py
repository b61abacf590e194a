"""Fit the network of Thirteen's `expert` by self-play: `python -m tests.bench.tune_thirteen_expert [deals]`.

From random weights, the network plays deals at all kinds of table, against itself and the quick tactics.
After each deal its verdicts are moved towards what followed them (TD(λ)), and so are a few older ones.
It rewrites engine/thirteen/players/fitted.py, and the same number of deals always gives the same weights.
"""

import sys
from collections import defaultdict
from dataclasses import replace
from math import log
from pathlib import Path
from random import Random

from engine.thirteen.players.judge import FEATURES, ONE, PRINTED_ONE, UNITS, Judge, Network
from engine.thirteen.players.masks import each_card, mask_of
from engine.thirteen.players.playout import Turn, play_out, points_of_a_win, worth
from engine.thirteen.players.tactics import Eager, tactics_for
from engine.thirteen.rules import HAND_SIZE, PRESETS, cards_for

DEALS = 200_000
TABLES = [
    # The rules, the seats, and the share of the deals in hundredths.
    (PRESETS["classic"], 4, 62),
    (PRESETS["classic"], 2, 4),
    (PRESETS["classic"], 3, 4),
    (PRESETS["classic"], 6, 3),
    (replace(PRESETS["classic"], scoring="cards"), 4, 2),
    (PRESETS["southern"], 4, 4),
    (PRESETS["tienlen"], 4, 8),
    (PRESETS["tienlen"], 3, 2),
    (PRESETS["tienlen"], 2, 2),
    (PRESETS["demla"], 4, 7),
    (PRESETS["demla"], 2, 2),
]
EAGER_TABLES = 0.25
"""The share of deals in which most rivals never hold back."""
CAREFUL_RIVALS = 0.3
"""The share of the other rivals that play as `normal` does."""
FIRST_WEIGHTS = 0.04
STEP = 0.003
"""It falls to nothing over the fit."""
LAMBDA = 0.6
CURIOSITY = 0.025
"""In wins: the noise added to each verdict, so that moves which look nearly as good are tried too."""
REPLAYS = 2
REMEMBERED = 200_000
FITTED = Path(__file__).parents[2] / "engine/thirteen/players/fitted.py"
HEADING = '''\
"""The network of Thirteen's `expert`, as tests/bench/tune_thirteen_expert.py wrote it: a line a feature."""

# ruff: noqa: E501
'''


def seated(rules, seats, random):
    """The seats that learn, and the tactics of the rest."""
    tactics, learners = [tactics_for(rules, seats)] * seats, {random.randrange(seats)}
    is_eager_table = random.random() < EAGER_TABLES
    for seat in sorted(set(range(seats)) - learners):
        if is_eager_table and random.random() < 0.85:
            tactics[seat] = Eager(rules)
        elif random.random() > CAREFUL_RIVALS:
            learners.add(seat)
    return learners, tactics


def self_play(judge, seats, random):
    """By seat that learns, its turns: the features that it chose, its best verdict, and what it then got."""
    rules, cards = judge.rules, list(each_card(mask_of(cards_for(seats))))
    random.shuffle(cards)
    hands = [sum(cards[seat * HAND_SIZE : (seat + 1) * HAND_SIZE]) for seat in range(seats)]
    undealt = sum(cards) - sum(hands)
    learners, tactics = seated(rules, seats, random)
    eager = sum(isinstance(each, Eager) for each in tactics)
    turn, out, turns = Turn(random.randrange(seats)), [], defaultdict(list)
    while turn:
        hand = hands[turn.seat]
        unseen = undealt + sum(hands) - hand
        if turn.seat not in learners:
            play = tactics[turn.seat].open(hand)
        elif len(plays := judge.choices(hand, turn.table, unseen)) == 1:
            (play,) = plays
        else:
            verdicts = judge.verdicts(plays, hand, [each.bit_count() for each in hands], unseen, turn, eager)
            _, play, features = max(verdicts, key=lambda each: each.worth + noise(each.worth, judge, random))
            turns[turn.seat].append([features, max(each.worth for each in verdicts), 0.0])
        ending = play_out(rules, hands, undealt, tactics, turn, play, until=None, pause_for=learners)
        hands, turn = ending.hands, ending.paused_at
        if not turn:
            for seat, its_turns in turns.items():
                its_turns[-1][2] += worth(ending._replace(out=out + ending.out), rules, seat, ())
        elif any(ending.chop_points):
            for seat, its_turns in turns.items():
                its_turns[-1][2] += ending.chop_points[seat] / points_of_a_win(rules, seats)
        out += ending.out
    return turns


def noise(verdict, judge, random):
    """Gumbel noise, less of it where the deal is nearly won or lost and all verdicts are close."""
    doubt = 4 * (verdict - judge.worst) * (judge.best - verdict) / (judge.best - judge.worst) ** 2
    return -CURIOSITY * doubt * log(random.expovariate(1))


def lessons(judge, turns):
    """From a seat's last turn to its first, the features and what they proved to be worth."""
    to_come = 0.0
    for features, best, gained in reversed(turns):
        proved = gained + to_come
        yield judge, features, proved
        to_come = best + LAMBDA * (proved - judge.worth(features))


def fit(deals):
    random = Random("tuning expert")
    network = Network(
        [round(random.gauss(0, FIRST_WEIGHTS) * ONE) for _ in range(UNITS)] for _ in range(FEATURES)
    )
    tables = [(Judge(rules, seats, network), seats) for rules, seats, share in TABLES for _ in range(share)]
    memory = []
    for number in range(deals):
        judge, seats = random.choice(tables)
        new = [each for turns in self_play(judge, seats, random).values() for each in lessons(judge, turns)]
        memory += new
        for judge, features, proved in new + random.choices(memory, k=REPLAYS * len(new)):
            error = (proved - judge.worth(features)) / (judge.best - judge.worst) ** 0.5
            network.nudge(features, STEP * (1 - number / deals) * error)
        if len(memory) > 1.1 * REMEMBERED:
            del memory[:-REMEMBERED]
    return network


def source(network):
    rows = (" ".join(str(round(weight * PRINTED_ONE / ONE)) for weight in row) for row in network.weights())
    return HEADING + 'WEIGHTS = """\\\n' + "\n".join(rows) + '\n"""\n'


def main(deals=DEALS):
    FITTED.write_text(source(fit(deals)))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
