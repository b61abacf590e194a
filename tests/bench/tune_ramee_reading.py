"""Fits the weights by which Ramee's `expert` reads its rivals, and writes them to `players/fitted.py`.

`python -m tests.bench.tune_ramee_reading` plays deals for two among the lower levels, and then asks of each
discard what the other player really held, went on to throw, and could have used.
"""

from collections import Counter
from functools import partial
from itertools import pairwise
from math import exp
from operator import mul
from pathlib import Path
from random import Random
from textwrap import fill
from typing import NamedTuple

from engine.cards import PACK
from engine.ramee import View, is_joker
from engine.ramee.players import fitted
from engine.ramee.players.goals import WANTED, Goals, cards_in
from engine.ramee.players.reading import Rival, pace, signs
from engine.ramee.players.rivals import unseen
from tests.bench.duplicate import played
from tests.bench.figures import on_all_cores
from tests.bench.greedy_ramee import greedy
from tests.engine.ramee.deals import mover_view

TABLES = {
    "ONE_PACK": ("ramee", 900, (greedy, "normal", "hard")),
    "MORE_PACKS": ("points", 600, ("normal", "hard")),
}
LAST_ROUND = 14
LOST_BY_FEEDING = {1: 1.0, 2: 0.35, 3: 0.22}
"""The share of a player's wins that go when the rival gets one of so many draws that it lacks, from the pile.

Each draw less takes about 21 points off a win rate near a half, and the stock might have given it anyway.
"""
RIDGE = 8
STEPS = 7
CURVATURE_ROWS = 20_000

HEADER = '''"""The weights by which `reading` judges a rival, as tests/bench/tune_ramee_reading.py wrote them.

`holds` weighs the fields of `Signs`, `throws` and `uses` the features that `Rival` gives, and
`declares` the fields of `Pace`.
"""
'''


class Sample(NamedTuple):
    """A player about to discard, and the truth about the other."""

    view: View
    hand: tuple
    lacking: int
    outs: set
    next_throws: list
    declares_next: bool


def outs_of(hand, view):
    """How many draws the rival's hand lacks, and the cards that would be one of them."""
    goals = Goals(hand, len(hand), unseen(view) + Counter(view.hand), view.wild, view.rules, most_work=10**7)
    for lacking in LOST_BY_FEEDING:
        if wants := set().union(*goals.by_discard(lacking).values()):
            units = {unit for wanted in wants for unit in cards_in(wanted)}
            return lacking, {card for card in PACK if WANTED[card] in units}
    return len(LOST_BY_FEEDING) + 1, set()


def samples(preset, players, number):
    seed, found = f"tuning {number}", []
    states = list(played("ramee", preset, Random(seed).choices(players, k=2), seed))
    for state, following in pairwise(states):
        if following.history[-1].verb == "discard" and state.round <= LAST_ROUND:
            view, hand = mover_view(state), state.hands[1 - state.to_move]
            later = [event for event in states[-1].history[len(state.history) :] if event.seat != view.seat]
            throws = [card for _, verb, card in later if verb == "discard"][:2]
            found.append(Sample(view, hand, *outs_of(hand, view), throws, later[1].verb == "declare"))
    return found


def fit(rows):
    """Logistic regression by Newton's method, on rows of features, trials and successes."""
    trials, successes = [row[1] for row in rows], [row[2] for row in rows]
    columns = list(zip(*(row[0] for row in rows), strict=True))
    # The curvature only sets the length of a step, so some of the rows will do for it.
    every = 1 + len(rows) // CURVATURE_ROWS
    few = [column[::every] for column in columns]
    weights = [0.0] * len(columns)
    for _ in range(STEPS):
        chances = [1 / (1 + exp(-sum(map(mul, weights, row[0])))) for row in rows]
        errors = [won - tried * chance for won, tried, chance in zip(successes, trials, chances, strict=True)]
        spread = [every * n * p * (1 - p) for n, p in zip(trials[::every], chances[::every], strict=True)]
        equations = []
        for at, column in enumerate(columns):
            scaled = list(map(mul, spread, few[at]))
            curvature = [sum(map(mul, scaled, other)) + RIDGE * (to == at) for to, other in enumerate(few)]
            equations.append([*curvature, sum(map(mul, errors, column)) - RIDGE * weights[at]])
        weights = [weight + step for weight, step in zip(weights, solved(equations), strict=True)]
    return tuple(round(weight, 2) + 0.0 for weight in weights)


def solved(equations):
    """By Gauss-Jordan elimination. Each row ends in its right-hand side."""
    for at in range(len(equations)):
        pivot = [each / equations[at][at] for each in equations[at]]
        equations = [[a - row[at] * b for a, b in zip(row, pivot, strict=True)] for row in equations]
        equations[at] = pivot
    return [row[-1] for row in equations]


def held_unseen(sample):
    return Counter(sample.hand) - Counter(sample.view.picked_up(1 - sample.view.seat))


def holding_rows(sample):
    view, hidden, held = sample.view, unseen(sample.view), held_unseen(sample)
    seen = signs(view, 1 - view.seat, hidden)
    return [(seen[card], copies, held[card]) for card, copies in hidden.items()]


def weights_from(all_samples):
    holds = fit([row for sample in all_samples for row in holding_rows(sample)])
    throws, uses = [], []
    for sample in all_samples:
        view, hidden, held = sample.view, unseen(sample.view), held_unseen(sample)
        rival = Rival(view, 1 - view.seat, hidden, holds)
        for card in PACK:
            if not is_joker(card, view.wild) and hidden[card] and sample.next_throws:
                thrown = min(hidden[card], sample.next_throws.count(card))
                throws.append((rival.throwing(card), hidden[card], thrown))
            # A card in the stock would have been as much use from the pile, and makes for more rows.
            if not is_joker(card, view.wild) and (card in view.hand or hidden[card] > held[card]):
                lost = LOST_BY_FEEDING[sample.lacking] if card in sample.outs else 0
                uses.append((rival.using(card), 1, lost))
    declares = [(pace(each.view, 1 - each.view.seat), 1, each.declares_next) for each in all_samples]
    return {"holds": holds, "throws": fit(throws), "uses": fit(uses), "declares": fit(declares)}


def source(tables):
    lines = [HEADER, "# fmt: off"]
    for name, models in tables.items():
        lines.append(f"{name}: dict[str, tuple[float, ...]] = {{")
        for model, weights in models.items():
            numbers = fill(
                ", ".join(map(str, weights)) + ",", 108, initial_indent=" " * 8, subsequent_indent=" " * 8
            )
            lines += [f'    "{model}": (', numbers, "    ),"]
        lines.append("}")
    return "\n".join([*lines, "# fmt: on", ""])


def main():
    tables = {}
    for name, (preset, deals, players) in TABLES.items():
        by_deal = on_all_cores(partial(samples, preset, players), range(deals))
        tables[name] = weights_from([sample for deal in by_deal for sample in deal])
    Path(fitted.__file__).write_text(source(tables))


if __name__ == "__main__":
    main()
