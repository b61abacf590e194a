"""Ranks the sets and cards of a hand of House Thirteen, and finds the best sets to lay in one turn."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeAlias

from engine.house.cards import (
    DEVIL,
    GHOSTS,
    MATCHED_SETS,
    PACK,
    RESOURCES,
    SMALLEST_SET,
    Card,
    Cards,
    OneShort,
    SetKind,
    gained_after,
    in_order,
    one_short,
    set_kind,
    set_points,
    sets_in,
    without,
)
from engine.house.rules import Rules
from engine.house.state import Move, View, laid_cards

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


LAST_CARD = 1
"""Whoever ends a turn with this many is as good as out, since the next player must draw it."""
SHORT_HAND = 3
"""The most cards that the next player's draw and a draw two would take away."""

Sets: TypeAlias = tuple[Cards, ...]


class Plan(NamedTuple):
    """Sets to lay in one turn, in order, and where they leave the player."""

    sets: Sets
    cards_kept: int
    points: int
    gets_out: bool = False
    """By an empty hand or on points, as the last set is laid."""

    @property
    def moves(self) -> list[Move]:
        *first, last = self.sets
        return [*(Move("lay more", cards=cards) for cards in first), Move("lay", cards=last)]


def best_plan(view: View) -> Plan:
    """Get out, else get down to the last card, else reach the target, else keep the fewest cards.

    A set that costs a point is laid only for the first two of these.
    """
    return _best_plan(view.hand, view.gained if view.face else view.hand, view.rules, points_to_go(view))


def cards_shed(hand: Cards) -> int:
    """The most that could be laid from this hand at once."""
    return max(sum(map(len, sets)) for sets in _partitions(hand))


@lru_cache(maxsize=64)  # one screen asks several times
def _best_plan(hand: Cards, gained: Cards, rules: Rules, to_go: int) -> Plan:
    def merit(plan: Plan) -> tuple[int, ...]:
        if plan.gets_out:
            return True, plan.points
        return False, plan.cards_kept <= LAST_CARD, plan.points >= to_go, -plan.cards_kept, plan.points

    def stopping_points(sets: Sets) -> Iterator[Plan]:
        kept, points, has_cost = len(hand), 0, False
        yield Plan((), kept, points)
        for count, cards in enumerate(sets, start=1):
            scored = set_points(cards, rules)
            kept, points, has_cost = kept - len(cards), points + scored, has_cost or scored < 0
            if not kept or (points >= to_go and DEVIL not in hand):
                yield Plan(sets[:count], kept, points, gets_out=True)
                return
            if kept <= LAST_CARD or not has_cost:
                yield Plan(sets[:count], kept, points)

    ways = _partitions(hand) if gained == hand else _with_gains(hand, gained)
    return max((plan for way in ways for plan in stopping_points(way)), key=merit)


def _partitions(hand: Cards) -> Iterator[Sets]:
    """Enough ways to split a hand that the best, by cards or by points, is the start of one of them.

    No set has both colours and fragments, so the two are split apart. Mixed sets come last, so that the
    target is reached before any of them can cost a point.
    """
    for colours, fragments in product(_colour_sets(hand), _fragment_sets(hand)):
        yield colours + fragments


def _colour_sets(hand: Cards) -> Iterator[Sets]:
    """For each number of five-card sets: those, and every haunting that they leave."""
    ghosts, resources = (range(min(map(hand.count, cards)) + 1) for cards in (GHOSTS, RESOURCES))
    for ghost_sets, resource_sets in product(ghosts, resources):
        fives = (GHOSTS,) * ghost_sets + (RESOURCES,) * resource_sets
        yield fives + _held("haunting", without(hand, sum(fives, ())))


def _fragment_sets(hand: Cards) -> Iterator[Sets]:
    """For each number of objects laid whole, of which any will do: those, and the most mixed sets."""
    objects = _held("object", hand)
    for whole in range(len(objects), -1, -1):
        sets = objects[:whole]
        left = Counter(card for card in without(hand, sum(sets, ())) if card.kind == "fragment")
        while len(left) >= SMALLEST_SET:
            # Those held most go first, since like fragments left to the end make no mixed set.
            sets += (in_order(card for card, _ in left.most_common(SMALLEST_SET)),)
            left -= Counter(sets[-1])
        yield sets


def _held(kind: SetKind, hand: Cards) -> Sets:
    return tuple(
        cards
        for cards, its_kind in MATCHED_SETS.items()
        if its_kind == kind and all(hand.count(card) >= cards.count(card) for card in cards)
    )


def _with_gains(hand: Cards, gained: Cards) -> Iterator[Sets]:
    """The ways to lay after a draw two. Each set spends a gained card, so there are two sets at most."""
    yield ()
    sets = sets_in(hand, gained) if gained else []
    if len(gained) == 1:  # nothing can follow, so one set of each kind is enough
        sets = list({set_kind(cards): cards for cards in reversed(sets)}.values())
    for cards in sets:
        for rest in _with_gains(without(hand, cards), gained_after(cards, hand, gained)):
            yield (cards, *rest)


def least_missed(view: View, cards: Cards) -> Card:
    """Of these, the one whose loss leaves the most to lay, and then the most cards that would make a set."""
    elsewhere = Counter(cards_elsewhere(view))

    def promise(card: Card) -> tuple[int, int]:
        kept = without(view.hand, [card])
        if shed := cards_shed(kept):
            return shed, 0
        return 0, sum(count for other, count in elsewhere.items() if sets_in((*kept, other)))

    return max(dict.fromkeys(cards), key=promise)
