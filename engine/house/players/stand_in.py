"""Plays House Thirteen plainly and soundly for a person whose time is up."""

from random import Random

from engine.house.cards import Cards, one_short
from engine.house.plans import has_another_set, points_to_go, ranked_sets, spare_cards
from engine.house.state import DONE, ROLL, TAKE, Move, View


def choose(view: View, random: Random) -> Move:
    """Lay whatever can be laid and pass the Devil on, with no memory of where any card went."""
    match view.question:
        case "draw":
            return random.choice(view.moves)
        case "give":
            return Move("give", cards=(spare_cards(view)[0],))
        case "curse" | "trade":
            # The shortest hand is the one nearest to winning: the one to spoil, or to have.
            return Move(view.question, min(view.rivals, key=view.counts.__getitem__))
    return lay_first(view, ranked_sets(view))


def lay_first(view: View, sets: list[Cards]) -> Move:
    """Lay the first of these sets. With none, stop laying, or try the deck or the die."""
    # Staying seated at the target has shown the Devil already, and three faces of the die get rid of it.
    if view.question == "act" and points_to_go(view) <= 0:
        return ROLL
    if sets:
        return Move("lay more" if has_another_set(view, sets[0]) else "lay", cards=sets[0])
    if view.question == "lay":
        return DONE
    return TAKE if view.deck and one_short(view.hand) else ROLL
