"""Help for a person who plays House Thirteen, as values for a front end to word: what to offer."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from random import Random

from engine.house.cards import DEVIL, LARGEST_SET, Card, Cards, set_points
from engine.house.plans import (
    Plan,
    best_plan,
    has_another_set,
    points_to_go,
    ranked_sets,
    spare_cards,
    within_reach,
)
from engine.house.players import normal
from engine.house.state import LAYS, Move, View


def groups(view: View) -> list[Cards]:
    """The hand as it is best laid out: each colour together, then each object, then the Devil."""
    by_group = groupby(view.hand, lambda card: (card.kind == "fragment", card.number))
    return [tuple(cards) for _, cards in by_group]


def lacking(view: View) -> list[tuple[Cards, Card, int]]:
    """For each set that one card can still complete: the cards held, that card, and the set's points."""
    return [(held, card, set_points((*held, card), view.rules)) for _, held, card in within_reach(view)]


def is_kept_in(view: View) -> bool:
    """Whether only the Devil keeps the viewer from leaving on points."""
    return DEVIL in view.hand and points_to_go(view) <= 0


def advised(view: View) -> Move | None:
    """What `normal` would do in the viewer's place. None for a draw, where every card is as good."""
    return normal.choose(view, Random(0)) if view.moves and view.question != "draw" else None


def advised_plan(view: View) -> Plan | None:
    """The sets that `normal` would lay in this turn, if it would lay any."""
    move = advised(view)
    return best_plan(view) if move and move.verb in LAYS else None


def every_set(view: View) -> list[Move]:
    """The moves that lay the advised sets. Empty unless there are several."""
    plan = advised_plan(view)
    return plan.moves if plan and len(plan.sets) > 1 else []


def points_for(view: View, *lays: Move) -> int:
    return sum(set_points(move.cards, view.rules) for move in lays)


def most_picks(view: View) -> int:
    """How many cards it makes sense to pick at once: one to give away, or else a whole set."""
    return 1 if view.question == "give" and view.to_move == view.seat else LARGEST_SET


def offered_gifts(view: View, picked: Sequence[Card] = ()) -> list[Move]:
    """The card picked last, or with none picked every card: the advised one, then the least missed."""
    gifts = [Move("give", cards=(card,)) for card in picked[-1:] or spare_cards(view)]
    best = advised(view)
    return sorted(gifts, key=lambda gift: gift != best)


def offered_lays(view: View, picked: Sequence[Card] = ()) -> list[Move]:
    """A way to lay each set that holds the picked cards: one that is advised alone, then the best.

    The player is asked again only if they choose to be, so the question gives nothing away. Both to stop
    and to go on are offered only once the whole set is picked.
    """
    plan, needed = advised_plan(view), Counter(picked)
    alone = plan.sets if plan and len(plan.sets) == 1 else ()
    lays = []
    for cards in dict.fromkeys((*alone, *ranked_sets(view))):
        if needed <= Counter(cards):
            is_whole = len(cards) == len(picked)
            goes_on = (is_whole or cards not in alone) and has_another_set(view, cards)
            lays += [Move("lay more", cards=cards)] * goes_on
            lays += [Move("lay", cards=cards)] * (is_whole or not goes_on)
    return lays


def offer_order(view: View, move: Move) -> tuple[int, list[int]]:
    """Offers are shown with the most points first, and then as their cards lie in the hand."""
    points = points_for(view, move) if move.verb in LAYS else 0
    return -points, [view.hand.index(card) for card in move.cards]
