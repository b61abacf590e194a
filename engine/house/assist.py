"""The mover's choices, likeliest first, for screens to offer and `easy` to follow."""

from collections import Counter
from random import Random

from engine.house.cards import DEVIL, PACK, Card, Cards, without
from engine.house.history import laid_cards
from engine.house.imagine import imagine
from engine.house.move import Move
from engine.house.play import apply
from engine.house.sets import MATCHED_SETS, gained_after, set_points, sets_in
from engine.house.view import View
from engine.house.view import view as view_of

_ODDS_OF_A_CARD = 0.25
"""A rough chance of coming by one wanted card before the game ends."""


def forced_move(view: View) -> Move | None:
    return view.moves[0] if view.is_forced and view.moves else None


def early_objection(view: View, move: Move) -> str | None:
    return "not your turn"


def shortcut(view: View) -> list[Move]:
    """Both draws of a roll, or all of the hand's sets."""
    return [view.moves[0]] * view.draws_left if view.draws_left > 1 and view.moves else every_set(view)


def every_set(view: View) -> list[Move]:
    """The best set, then the best of what is left, and so on. Empty unless there are several."""
    seat, sets = view.seat, ranked_sets(view)
    if seat is None or seat != view.to_move or not sets or not has_another_set(view, sets[0]):
        return []
    # Laying touches no other hand, so any state that fits the view tells how it will go.
    laid = []
    state = imagine(view, Random(0))
    while has_another_set(view, sets[0]):
        laid.append(Move("lay more", cards=sets[0]))
        state = apply(state, seat, laid[-1])
        view = view_of(state, seat)
        sets = ranked_sets(view)
    return [*laid, Move("lay", cards=sets[0])]


def ranked_sets(view: View) -> list[Cards]:
    """The sets that may be laid now: most points first, then those that part fewest like cards."""
    counts = Counter(view.hand)
    return sorted(
        (move.cards for move in view.moves if move.verb == "lay"),
        key=lambda cards: (-set_points(cards, view.rules), sum(counts[card] for card in cards)),
    )


def has_another_set(view: View, cards: Cards) -> bool:
    """Whether the mover could lay a further set after this one, being still at the table."""
    if DEVIL not in view.hand and points_to_go(view) <= set_points(cards, view.rules):
        return False
    gained = gained_after(cards, view.hand, view.gained) if view.face else None
    return bool(sets_in(without(view.hand, cards), gained))


def spare_cards(view: View) -> list[Card]:
    """Each card of the hand once: the Devil, then from the least missed to the most."""
    unlaid = without(PACK, laid_cards(view.history))
    hopes = {
        cards: set_points(cards, view.rules) * _ODDS_OF_A_CARD ** len(without(cards, view.hand))
        for cards in MATCHED_SETS
        if not without(cards, unlaid)
    }

    def loss(card: Card) -> float:
        held = view.hand.count(card)
        return sum(hope for cards, hope in hopes.items() if cards.count(card) >= held)

    return sorted(dict.fromkeys(view.hand), key=lambda card: (card != DEVIL, loss(card)))


def points_to_go(view: View) -> int:
    """How far the viewer is from the target."""
    return view.rules.target - (0 if view.seat is None else view.points[view.seat])
