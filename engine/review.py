"""Finds the moves of a finished deal where the `hard` computer would have done clearly better."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from engine.computer import choice_seed, choose
from engine.game import AnyGame, GameState, Reason, SeatView

MOST_JUDGED = 30
"""Of a longer deal, only the last choices are judged, so that nobody waits long."""


@dataclass(frozen=True)
class Review:
    """What the search found in one seat's moves. It is slow to work out, and small enough to keep."""

    choices: int
    """How often the seat had more than one move to choose from."""
    better: tuple[tuple[int, str], ...]
    """The index of a move in the deal, with the move that was clearly better. The worst comes first."""


class Mistake(NamedTuple):
    """A move, what its maker could see, the move that was clearly better, and why."""

    number: int
    """Among that seat's moves, from 1."""
    view: SeatView
    made: object
    better: object
    reason: Reason[Any]


def review(
    game: AnyGame, dealt: GameState, moves: Sequence[str], seat: int, seed: str, skipped: Collection[int] = ()
) -> Review:
    """Each move is judged from that seat's view alone. `skipped` are the indexes of moves not to judge.

    Given the deal's own seed, it agrees with the hints that the deal gave.
    """
    assert game.coach, "only a game with a coach is reviewed"
    views, found = _views(game, dealt, moves, seat), []
    choices = [index for index, view in views.items() if index not in skipped and len(view.moves) > 1]
    for index in choices[-MOST_JUDGED:]:
        view, made, chance = views[index], game.parse_move(moves[index]), choice_seed(seed, index)
        better = choose(game, view, "hard", chance)
        # With other chance than `hard` had, or the luck that led it to a move would also confirm that move.
        again = Random(chance + b"again")
        if better != made and (margin := game.coach.margin(view, made, better, again)) >= 1:
            found.append((-margin, index, str(better)))
    return Review(len(choices), tuple((index, better) for _, index, better in sorted(found)))


def mistakes(
    game: AnyGame, dealt: GameState, moves: Sequence[str], seat: int, found: Review
) -> Iterator[Mistake]:
    """The worst first. A move is left out if the coach can find no reason against it in the cards."""
    assert game.coach, "only a game with a coach is reviewed"
    views = _views(game, dealt, moves, seat)
    for index, text in found.better:
        view, made, better = views[index], game.parse_move(moves[index]), game.parse_move(text)
        if reason := game.coach.why_better(view, made, better):
            yield Mistake(list(views).index(index) + 1, view, made, better, reason)


def _views(game: AnyGame, state: GameState, moves: Sequence[str], seat: int) -> dict[int, SeatView]:
    """What the seat saw before each of its moves, by the move's index in the deal."""
    views = {}
    for index, move in enumerate(map(game.parse_move, moves)):
        mover = game.to_move(state)
        assert mover is not None, "no move follows the end of a deal"
        if mover == seat:
            views[index] = game.view(state, seat)
        state = game.apply(state, mover, move)
    return views
