"""What a person is told of their hand in 21-card rummy alone, as values for a front end to word."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from engine.cards import without
from engine.ramee.cut import value_cards
from engine.ramee.melds import Meld, points_of
from engine.ramee.position import Cards
from engine.ramee.rules import Rules
from engine.ramee.twentyone.arrange import arrange
from engine.ramee.twentyone.specials import Special, specials
from engine.ramee.view import View

Lacking: TypeAlias = Literal["one pure run", "two pure runs", "three pure runs"]
Counting: TypeAlias = Literal["tunnela", "dublee", "jokers", "no turn", "outside the pure runs"]
"""The first three name the special that brings a loss down to the least payment."""

_LACKING: tuple[Lacking | None, ...] = (None, "one pure run", "two pure runs", "three pure runs")


def lacking(melds: Sequence[Meld], rules: Rules) -> Lacking | None:
    """A special declaration needs no runs."""
    if any(meld.kind in ("dublee", "jokers") for meld in melds):
        return None
    return _LACKING[max(0, rules.runs_needed - sum(meld.is_pure for meld in melds))]


def counting(view: View, cost: int, cards: Cards, shown: Sequence[Meld]) -> Counting | None:
    """Why these cards cost so much, where the reason is one that only this game has."""
    if cost < arrange(tuple(sorted(cards)), view.wild, view.rules).points:
        return "no turn"
    special = next((each for each in specials(cards, view.wild) if each.pays_least), None)
    if special and cost == view.rules.least_payment:
        return special.kind
    outside = without(cards, [card for meld in shown if meld.is_pure for card in meld.cards])
    if lacking(shown, view.rules) and cost == sum(points_of(card, view.wild, view.rules) for card in outside):
        return "outside the pure runs"
    return None


def specials_in_reach(view: View, cards: Cards) -> list[Special]:
    """Those for which the cards are within one of paying the least, but do not yet declare."""
    counts = specials(cards, view.wild) if view.rules.twenty_one else ()
    return [each for each in counts if each.to_pay_least - 1 <= each.held < each.to_declare]


def value_cards_in(view: View, cards: Cards) -> Cards:
    kinds = value_cards(view.cut) if view.rules.twenty_one else ()
    return tuple(card for card in kinds for _ in range(cards.count(card)))
