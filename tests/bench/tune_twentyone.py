"""Fits the weights by which a 21-card hand is judged worth playing on: `python -m
tests.bench.tune_twentyone`.
"""

from dataclasses import replace

from engine.ramee.players import hard
from engine.ramee.players.dropping import features, is_in_doubt
from engine.ramee.scoring import payments
from tests.bench.duplicate import played
from tests.bench.figures import on_all_cores
from tests.engine.ramee.deals import mover_view

DEALS = 700


def stays_in(view, random):
    return hard.choose(replace(view, drop_cost=None), random)


def samples(number):
    """The features of each doubtful hand at the start of a turn, with what its cards then won or lost."""
    *states, end = played("ramee", "twentyone", [stays_in] * (2 + number % 5), f"tune {number}")
    views = (mover_view(state) for state in states if not state.has_drawn)
    paid = payments(end, end.hands)
    return [(features(view), paid[view.seat].cards) for view in views if is_in_doubt(view)]


def least_squares(rows):
    """By Gauss-Seidel on the normal equations."""
    columns = range(len(rows[0][0]))
    gram = [[sum(xs[i] * xs[j] for xs, _ in rows) for j in columns] for i in columns]
    moments = [sum(xs[i] * y for xs, y in rows) for i in columns]
    weights = [0.0 for _ in columns]
    for _ in range(10_000):
        for i in columns:
            weights[i] += (moments[i] - sum(gram[i][j] * weights[j] for j in columns)) / gram[i][i]
    return weights


if __name__ == "__main__":
    rows = [row for deal in on_all_cores(samples, range(DEALS)) for row in deal]
    print(f"WEIGHTS = {tuple(round(weight, 2) for weight in least_squares(rows))}")
