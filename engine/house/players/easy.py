"""House Thirteen's `easy` player, which also makes the move of a person whose time is up."""

from random import Random

from engine.house.move import DONE, ROLL, TAKE, Move
from engine.house.ranking import has_another_set, points_to_go, ranked_sets, spare_cards
from engine.house.sets import one_short
from engine.house.view import View


def choose(view: View, random: Random) -> Move:
    """Lay whatever can be laid and pass the Devil on, with no memory of where any card went.

    It also moves for absent people, so nothing that the table sees it do may depend on holding the Devil.
    """
    match view.question:
        case "draw":
            return random.choice(view.moves)
        case "give":
            return Move("give", cards=(spare_cards(view)[0],))
        case "curse" | "trade":
            # The shortest hand is the one nearest to winning: the one to spoil, or to have.
            return Move(view.question, min(view.rivals, key=view.counts.__getitem__))
        case "lay":
            return _best_set(view) or DONE
    return _act(view)


def _act(view: View) -> Move:
    # Staying seated at the target has shown the Devil already, and three faces of the die get rid of it.
    if points_to_go(view) <= 0:
        return ROLL
    return _best_set(view) or (TAKE if view.deck and one_short(view.hand) else ROLL)


def _best_set(view: View) -> Move | None:
    sets = ranked_sets(view)
    if not sets:
        return None
    return Move("lay more" if has_another_set(view, sets[0]) else "lay", cards=sets[0])
