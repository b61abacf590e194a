"""Plans how a hand of House Thirteen is best got rid of: which sets to lay, and which card to part with."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from engine.house.assist import points_to_go
from engine.house.cards import DEVIL, PACK, Card, Cards, in_order, without
from engine.house.history import laid_cards
from engine.house.move import Move
from engine.house.rules import Rules
from engine.house.sets import MATCHED_SETS, SMALLEST_SET, gained_after, set_points
from engine.house.view import View

LAST_CARD = 1
"""Whoever ends a turn with this many is as good as out, since the next player must draw it."""
_MOST_PLANS = 64
"""Weighed for one hand. Only a hand with four matched sets or more comes near it."""


class Plan(NamedTuple):
    """Sets to lay in one turn, in order."""

    sets: tuple[Cards, ...]
    kept: Cards
    points: int

    @property
    def move(self) -> Move:
        return Move("lay more" if len(self.sets) > 1 else "lay", cards=self.sets[0])


def best_plan(view: View) -> Plan:
    """Go out if possible, else reach the target, else keep the fewest cards."""
    to_go = points_to_go(view)

    def merit(plan: Plan) -> tuple[bool, bool, int, int]:
        at_target = plan.points >= to_go
        is_out = len(plan.kept) <= LAST_CARD or (at_target and DEVIL not in plan.kept)
        return is_out, at_target, -len(plan.kept), plan.points

    return max(_plans(view.hand, view.gained if view.face else view.hand, view.rules), key=merit)


def cards_shed(hand: Cards, rules: Rules) -> int:
    """The most that could be laid from this hand at once."""
    return len(hand) - min(len(plan.kept) for plan in _plans(hand, hand, rules))


def least_missed(view: View, cards: Cards) -> Card:
    """Of these, the one whose loss leaves the most to lay, and then the most cards that would make a set."""
    elsewhere = Counter(without(PACK, (*laid_cards(view.history), *view.hand)))

    def promise(card: Card) -> tuple[int, int]:
        kept = without(view.hand, [card])
        shed = cards_shed(kept, view.rules)
        if shed:
            return shed, 0
        return 0, sum(count for other, count in elsewhere.items() if _has_set((*kept, other)))

    return max(dict.fromkeys(cards), key=promise)


def _plans(hand: Cards, gained: Cards, rules: Rules) -> Iterator[Plan]:
    return islice(_all_plans(hand, gained, rules, _matched_sets(hand)), _MOST_PLANS)


def _all_plans(hand: Cards, gained: Cards, rules: Rules, matched: list[Cards]) -> Iterator[Plan]:
    """Mixed sets are laid last, so a plan reaches the target before any of them can cost a point."""
    for place, cards in enumerate(matched):
        if not without(cards, hand) and not set(cards).isdisjoint(gained):
            kept, gains_left = without(hand, cards), gained_after(cards, hand, gained)
            for plan in _all_plans(kept, gains_left, rules, matched[place:]):
                yield Plan((cards, *plan.sets), plan.kept, plan.points + set_points(cards, rules))
    yield from _mixed_plans(hand, gained, rules)


def _mixed_plans(hand: Cards, gained: Cards, rules: Rules) -> Iterator[Plan]:
    plan = Plan((), hand, 0)
    yield plan
    while cards := _mixed_set(plan.kept, gained):
        gained = gained_after(cards, plan.kept, gained)
        plan = Plan((*plan.sets, cards), without(plan.kept, cards), plan.points + rules.mixed_points)
        yield plan


def _mixed_set(hand: Cards, gained: Cards) -> Cards:
    """The objects held most go first, since like fragments left to the end make no mixed set."""
    counts = Counter(card for card in hand if card.kind == "fragment")
    fragments = sorted(counts, key=lambda card: (-counts[card], card in gained))
    first = next((card for card in fragments if card in gained), None)
    if first is None or len(fragments) < SMALLEST_SET:
        return ()
    fragments.remove(first)
    return in_order((first, *fragments[: SMALLEST_SET - 1]))


def _matched_sets(hand: Cards) -> list[Cards]:
    held = set(hand)
    return [cards for cards in MATCHED_SETS if held.issuperset(cards) and not without(cards, hand)]


def _has_set(hand: Cards) -> bool:
    return bool(_mixed_set(hand, hand) or _matched_sets(hand))
