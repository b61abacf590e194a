"""Which cards everybody gets each day, how the `hard` computer does with them, and dealing them."""

import hmac
from itertools import count

from bot.structs import Secret
from bot.table.deal import Cards, Deal, MadeBy
from bot.table.intents import Draft, Intent
from bot.table.kinds import Daily, Finish, finishes_of
from bot.table.refusals import Code, Refusal
from bot.table.shuffle import SEED_BYTES
from bot.table.solo import begin_set_deal, make_way
from bot.table.state import USUAL_LEVEL
from engine import GAMES
from engine.chance import mixed
from engine.game import FIRST_DEAL

GAME, PRESET, SEATS = "thirteen", "tienlen", 4


class PlayDaily(Secret, Intent):
    """Be dealt the deal of the day."""

    day: int
    secret: str
    """From which the day's deal is made."""
    streak: int = 0
    """The days in a row that they had finished by yesterday."""
    is_dealt: bool = False
    """They have had this deal already, perhaps at another table."""
    ends_match: bool = False

    def apply(self, draft: Draft) -> None:
        if self.is_dealt or draft.table.last_daily >= self.day:
            raise Refusal(Code.DAILY_PLAYED)
        make_way(draft, self.by, self.ends_match)
        deal, draft.table.last_daily = deal_of(self.day, self.secret), self.day
        kind = Daily(self.day, self.streak + 1, par_of(deal))
        begin_set_deal(draft, self.by, kind, PRESET, deal.cards, deal.seed)


def deal_of(day: int, secret: str) -> Deal:
    """The first of the day's shuffles that is no instant win. One day's seed tells nothing of another's."""
    game, attempts = GAMES[GAME], count()
    while True:
        seed = hmac.digest(secret.encode(), f"daily {day} {next(attempts)}".encode(), "sha256")[:SEED_BYTES]
        state = game.deal(game.presets[PRESET], SEATS, mixed(seed, ()))
        if game.to_move(state) is not None:
            return Deal(1, 0, PRESET, seed.hex(), (), FIRST_DEAL, Cards(GAME, state))


def par_of(deal: Deal) -> Finish:
    """How `hard` ends this deal in the person's seat, which is the first."""
    while (player := deal.game.to_move(deal.state)) is not None:
        move = deal.choice(deal.view(player), USUAL_LEVEL if player else "hard")
        deal = deal.after(player, move, player, MadeBy.COMPUTER)
    return finishes_of(deal)[0]
