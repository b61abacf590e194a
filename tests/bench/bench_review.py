"""How many of each level's moves Review flags, and how long a review takes."""

import os
from functools import partial
from random import Random
from time import process_time

from engine import GAMES
from engine.review import MOST_JUDGED, review
from tests.bench.figures import Figure, on_all_cores

DEALS = int(os.environ.get("DEALS", 200))
TABLES = (("thirteen", "tienlen", 4), ("ramee", "ramee", 2), ("house", "house", 4))


def reviewed(name, preset, seats, level, number):
    """One seat plays at this level against `normal`, with other chance than the review has."""
    game, seat, random = GAMES[name], number % seats, Random(f"review {number}")
    state = dealt = game.deal(game.presets[preset], seats, f"review {number}".encode())
    moves = []
    while (mover := game.to_move(state)) is not None:
        move = game.computers[level if mover == seat else "normal"](game.view(state, mover), random)
        state = game.apply(state, mover, move)
        moves.append(str(move))
    began = process_time()
    found = review(game, dealt, moves, seat, str(number))
    return len(found.better), min(found.choices, MOST_JUDGED), process_time() - began


def run():
    for table in TABLES:
        flagged = {}
        for level in ("easy", "hard"):
            mistakes, choices, seconds = zip(
                *on_all_cores(partial(reviewed, *table, level), range(DEALS)), strict=True
            )
            flagged[level] = sum(mistakes)
            note = f"of {sum(choices)} choices in {DEALS} deals; slowest review {max(seconds):.2f} CPU s"
            yield Figure(f"{table[1]}: moves of {level} flagged", flagged[level], "d", note=note)
        yield Figure(
            f"{table[1]}: easy's to hard's", flagged["easy"] / max(1, flagged["hard"]), ".1f", at_least=3
        )
