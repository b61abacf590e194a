"""Ranks the sets and the cards of a hand of House Thirteen one by one, for people and computers alike."""

from collections import Counter

from engine.house.cards import DEVIL, PACK, Card, Cards, without
from engine.house.history import laid_cards
from engine.house.sets import MATCHED_SETS, OneShort, gained_after, one_short, set_points, sets_in
from engine.house.view import View

_ODDS_OF_A_CARD = 0.25
"""A rough chance of coming by one wanted card before the game ends."""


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


def cards_elsewhere(view: View) -> Cards:
    """Those that can still come to the viewer: all that are neither laid nor in their hand."""
    return without(PACK, (*laid_cards(view.history), *view.hand))


def within_reach(view: View) -> list[OneShort]:
    """The sets that are one card short, where that card can still come."""
    elsewhere = cards_elsewhere(view)
    return [near for near in one_short(view.hand) if near.missing in elsewhere]
