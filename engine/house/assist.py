"""Help for a person who plays House Thirteen, as values for a front end to word: what to offer, and why."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from random import Random

from engine.game import Reason
from engine.house.cards import DEVIL, Card, Cards
from engine.house.memory import known_cards
from engine.house.move import DONE, LAYS, ROLL, TAKE, Move
from engine.house.plans import Plan, best_plan
from engine.house.players import normal
from engine.house.ranking import (
    cards_elsewhere,
    has_another_set,
    points_to_go,
    ranked_sets,
    spare_cards,
    within_reach,
)
from engine.house.sets import LARGEST_SET, set_points, sets_in
from engine.house.view import View


def forced_move(view: View) -> Move | None:
    return view.moves[0] if view.is_forced and view.moves else None


def early_objection(view: View, move: Move) -> str | None:
    return "not your turn"


def shortcut(view: View) -> list[Move]:
    """Both draws of a roll, or all the sets that are best laid together."""
    return [view.moves[0]] * view.draws_left if view.draws_left > 1 and view.moves else every_set(view)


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


def why(view: View, move: Move) -> Reason[Card]:
    """A reason in favour of the mover's move, which is checked before it is given."""
    assert view.seat is not None, "an onlooker has no move"
    if move.verb == "give":
        (card,) = move.cards
        if card == DEVIL:
            return Reason("gives the Devil")
        return Reason("spare card" if _is_spare(view, card) else "smaller hand")
    if move.cards:
        kept, scored = len(view.hand) - len(move.cards), points_for(view, move)
        if not kept or (scored >= points_to_go(view) and DEVIL not in view.hand):
            return Reason("gets out")
        return Reason("scores", count=kept, points=view.points[view.seat] + scored)
    if move.number is not None:
        return Reason("their hand", count=view.counts[move.number], points=view.points[move.number])
    if move == TAKE:
        return Reason("safe deck")
    if move == ROLL and DEVIL in view.hand:
        return Reason("may lose the Devil")
    if not (sets := ranked_sets(view)):
        return Reason("no set")
    if set_points(sets[0], view.rules) < 0:
        return Reason("sets cost")
    if move == DONE:
        return Reason("keeps the cards")
    if min(view.counts[seat] for seat in view.rivals) < len(view.hand):
        return Reason("may trade down")
    known = known_cards(view)
    return Reason("may trade for a set" if any(sets_in(known[seat]) for seat in view.rivals) else "may pass")


def _is_spare(view: View, card: Card) -> bool:
    """Whether this card is in no set, nor would be with any one card that can still come."""
    hands = (view.hand, *((*view.hand, other) for other in set(cards_elsewhere(view))))
    return not any(sets_in(hand, (card,)) for hand in hands)
