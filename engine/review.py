"""Finds the moves of a finished deal where the `hard` computer would have done clearly better."""

from collections.abc import Collection, Sequence
from random import Random
from typing import NamedTuple

from engine.computer import choice_seed, choose
from engine.game import AnyGame, GameState, SeatView

MOST_JUDGED = 30
"""Of a longer deal, only the last choices are judged, so that nobody waits long."""


class Mistake(NamedTuple):
    """A move, what its maker could see, and the move that was clearly better."""

    number: int
    """Among that seat's moves, from 1."""
    view: SeatView
    made: object
    better: object
    margin: float


class Review(NamedTuple):
    """What was found in one seat's moves."""

    choices: int
    """How often the seat had more than one move to choose from."""
    mistakes: list[Mistake]
    """The worst first."""


def review(
    game: AnyGame, dealt: GameState, moves: Sequence[str], seat: int, seed: str, skipped: Collection[int] = ()
) -> Review:
    """Each move is judged from that seat's view alone. `skipped` are the indexes of moves not to judge.

    Given the deal's own seed, it agrees with the hints that the deal gave.
    """
    state, number, choices = dealt, 0, []
    for index, move in enumerate(map(game.parse_move, moves)):
        mover = game.to_move(state)
        assert mover is not None, "no move follows the end of a deal"
        if mover == seat:
            number, view = number + 1, game.view(state, seat)
            if index not in skipped and len(view.moves) > 1:
                choices.append((number, view, move, choice_seed(seed, index)))
        state = game.apply(state, mover, move)
    mistakes = []
    for number, view, made, chance in choices[-MOST_JUDGED:]:
        better = choose(game, view, "hard", chance)
        # With other chance than `hard` had, or the luck that led it to a move would also confirm that move.
        if better != made and (margin := game.margin(view, made, better, Random(chance + b"again"))) >= 1:
            mistakes.append(Mistake(number, view, made, better, margin))
    return Review(len(choices), sorted(mistakes, key=lambda mistake: -mistake.margin))
