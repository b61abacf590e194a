"""Reviews one player's moves from the record of a deal."""

from bot.standings.results import DealRecord
from engine import GAMES
from engine.review import Review, review
from engine.seal import mixed


def review_of(record: DealRecord, player: int) -> Review:
    """Moves that were made for them are not held against them."""
    game, seed = GAMES[record.game], mixed(bytes.fromhex(record.seed), record.taps)
    dealt = game.deal(game.load_rules(record.rules), len(record.seats), seed, record.opening)
    return review(game, dealt, record.moves, player, record.seed, record.made_for)
