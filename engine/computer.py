"""Chooses a computer player's move, in any game and at any level.

Public: `choose`.
"""

from random import Random

from engine.game import Game, Move, Rules, State, View


def choose(game: Game[Rules, State, Move, View], view: View, level: str, seed: bytes) -> Move:
    """The same view, level and seed always give the same move."""
    if level not in game.computers:
        raise ValueError(f"{game.name} has no level {level!r}: choose from {', '.join(game.computers)}")
    if not view.moves:
        raise ValueError("this view's seat is not to move")
    return game.computers[level](view, Random(seed))


def choice_seed(deal_seed: str, moves_made: int) -> bytes:
    """What a computer or a hint draws its chance from, so that asking twice gives one answer."""
    return f"{deal_seed}:{moves_made}".encode()
