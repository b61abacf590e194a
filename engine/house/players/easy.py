"""House Thirteen's `easy` player is a newcomer, who collects fine sets and has not seen that short hands win.

It hoards its pairs in the hope of a third, trades with anyone, and curses whoever has the most points.
"""

from random import Random

from engine.house.cards import Cards, set_kind, set_points
from engine.house.plans import LAST_CARD, points_to_go, ranked_sets
from engine.house.players import stand_in
from engine.house.state import Move, View


def choose(view: View, random: Random) -> Move:
    match view.question:
        case "trade":
            return random.choice(view.moves)
        case "curse":
            return Move("curse", max(view.rivals, key=view.points.__getitem__))
        case "act" | "lay":
            return stand_in.lay_first(view, [cards for cards in ranked_sets(view) if _is_wanted(view, cards)])
    return stand_in.choose(view, random)


def _is_wanted(view: View, cards: Cards) -> bool:
    """A mixed set is not worth breaking a pair for, unless it wins there and then."""
    wins = len(view.hand) - len(cards) <= LAST_CARD or 0 < points_to_go(view) <= set_points(cards, view.rules)
    return wins or set_kind(cards) != "mixed" or all(view.hand.count(card) == 1 for card in cards)
