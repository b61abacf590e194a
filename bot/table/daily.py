"""The deal of the day: which cards everybody gets, and how the `hard` computer does with them."""

import hmac
from itertools import count

from bot.table.deal import Deal, MadeBy
from bot.table.shuffle import SEED_BYTES
from bot.table.state import Finish
from engine import GAMES
from engine.game import FIRST_DEAL
from engine.seal import mixed

DAY = 86_400
GAME, PRESET, SEATS = "thirteen", "tienlen", 4
RIVALS_LEVEL = "normal"


def day_of(time: float) -> int:
    return int(time // DAY)


def deal_of(day: int, secret: str, stamp: int) -> Deal:
    """The first of the day's shuffles that is no instant win. One day's seed tells nothing of another's."""
    game, attempts = GAMES[GAME], count()
    while True:
        seed = hmac.digest(secret.encode(), f"daily {day} {next(attempts)}".encode(), "sha256")[:SEED_BYTES]
        state = game.deal(game.presets[PRESET], SEATS, mixed(seed, ()))
        if game.to_move(state) is not None:
            return Deal(1, stamp, GAME, PRESET, seed.hex(), (), FIRST_DEAL, state)


def par_of(deal: Deal) -> Finish:
    """How `hard` ends this deal in the person's seat."""
    while (player := deal.game.to_move(deal.state)) is not None:
        move = deal.choice(deal.view(player), RIVALS_LEVEL if player else "hard")
        deal = deal.after(player, move, player, MadeBy.COMPUTER)
    return finish_of(deal)


def finish_of(deal: Deal) -> Finish:
    """That of the person's seat, which is the first."""
    return Finish(deal.game.places(deal.state)[0], deal.game.scores(deal.state)[0])
