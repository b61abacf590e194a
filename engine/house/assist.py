"""Help for a person who plays House Thirteen, as values for a front end to word: what to offer, and why."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from random import Random

from engine.game import Reason
from engine.house.cards import DEVIL, PACK, Card, Cards, without
from engine.house.history import laid_cards
from engine.house.imagine import imagine
from engine.house.move import ROLL, TAKE, Move
from engine.house.play import apply
from engine.house.sets import LARGEST_SET, MATCHED_SETS, gained_after, one_short, set_points, sets_in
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


def groups(view: View) -> list[Cards]:
    """The hand as it is best laid out: each colour together, then each object, then the Devil."""
    by_group = groupby(view.hand, lambda card: (card.kind == "fragment", card.number))
    return [tuple(cards) for _, cards in by_group]


def lacking(view: View) -> list[tuple[Cards, Card, int]]:
    """For each set that is one card short: the cards held, the missing one, and what the set would score."""
    return [(held, card, set_points((*held, card), view.rules)) for _, held, card in one_short(view.hand)]


def points_for(view: View, *lays: Move) -> int:
    return sum(set_points(move.cards, view.rules) for move in lays)


def most_picks(view: View) -> int:
    """How many cards it makes sense to pick at once: one to give away, or else a whole set."""
    return 1 if view.question == "give" and view.to_move == view.seat else LARGEST_SET


def offered_gifts(view: View, picked: Sequence[Card] = ()) -> list[Move]:
    """The card picked last, or with none picked every card, the likeliest first."""
    return [Move("give", cards=(card,)) for card in picked[-1:] or spare_cards(view)]


def offered_sets(view: View, picked: Sequence[Card] = ()) -> list[Cards]:
    """The sets that may be laid and hold the picked cards, the best first."""
    needed = Counter(picked)
    return [cards for cards in ranked_sets(view) if needed <= Counter(cards)]


def ways_to_lay(view: View, cards: Cards, picked: Sequence[Card] = ()) -> list[Move]:
    """The player is asked again only if they choose to be, so the question gives nothing away.

    To stop while another set could follow is offered only once the whole set is picked.
    """
    last, more = Move("lay", cards=cards), Move("lay more", cards=cards)
    if not has_another_set(view, cards):
        return [last]
    return [more, last] if len(cards) == len(picked) else [more]


def why(view: View, move: Move) -> Reason[Card]:
    """A reason in favour of the mover's move, which is checked before it is given."""
    assert view.seat is not None, "an onlooker has no move"
    if move.verb == "give":
        if move.cards == (DEVIL,):
            return Reason("gives the Devil")
        is_needed = any(move.cards[0] in near.held for near in one_short(view.hand))
        return Reason("smaller hand" if is_needed else "spare card")
    if move.cards:
        points = view.points[view.seat] + points_for(view, move)
        return Reason("scores", count=len(view.hand) - len(move.cards), points=points)
    if move.number is not None:
        return Reason("their hand", count=view.counts[move.number], points=view.points[move.number])
    if move == TAKE:
        return Reason("safe deck")
    if move == ROLL and DEVIL in view.hand:
        return Reason("may lose the Devil")
    if not ranked_sets(view):
        return Reason("no set")
    if move == ROLL and min(view.counts[seat] for seat in view.rivals) < len(view.hand):
        return Reason("may trade down")
    return Reason("sets can wait")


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
