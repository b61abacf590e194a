"""Splits a hand of Ramee as a sensible player would: the runs that a declaration needs first, then melds.

`arrange` alone would not do. It looks for the smallest loss, and will gladly give the beginnings of a
pure run to a set.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from engine.cards import SUITS, Card, without
from engine.ramee.arrange import arrange
from engine.ramee.melding import Need
from engine.ramee.melds import RUN_ORDER, SHORTEST, Meld, Wild, is_joker
from engine.ramee.position import Cards
from engine.ramee.rules import Rules
from engine.ramee.twentyone.arrange import splits
from engine.ramee.twentyone.pure_runs import nearest_runs


@dataclass(frozen=True)
class Plan:
    """A hand split into the beginnings of the runs that it needs, its melds and its strays."""

    lacking: int
    """How many cards the needed runs are short of."""
    set_aside: Cards
    """The cards held of those runs, unless `melds` has them."""
    melds: tuple[Meld, ...]
    strays: Cards


@lru_cache(maxsize=16)
def plan(cards: Cards, wild: Wild, rules: Rules) -> Plan:
    if rules.twenty_one:
        return _pure_runs_first(tuple(sorted(cards)), wild, rules)
    cheapest = arrange(cards, wild, rules)
    if Need(rules.runs_needed, pure=True).is_met_by(cheapest.melds):
        return Plan(0, (), cheapest.melds, cheapest.strays)

    set_aside = _nearest_run(cards, cheapest.strays)
    if rules.runs_needed > 1:
        others = without(cards, set_aside)
        jokers = [card for card in others if is_joker(card, wild)]
        set_aside += (*_nearest_run(without(others, jokers), cheapest.strays), *jokers)[:SHORTEST]
    rest = arrange(without(cards, set_aside), wild, replace(rules, runs_needed=1, melds_need_runs=False))
    return Plan(SHORTEST * rules.runs_needed - len(set_aside), set_aside, rest.melds, rest.strays)


@lru_cache(maxsize=16)
def _pure_runs_first(cards: Cards, wild: Wild, rules: Rules) -> Plan:
    set_aside = tuple(card for run in nearest_runs(cards, wild, rules.runs_needed) for card in run)
    if not (lacking := SHORTEST * rules.runs_needed - len(set_aside)):
        set_aside = ()
    rest = without(cards, set_aside)
    melds = splits(rest, wild, rules).keeping_pure_runs
    return Plan(lacking, set_aside, melds, without(rest, [card for meld in melds for card in meld.cards]))


def _nearest_run(cards: Sequence[Card], strays: Cards) -> Cards:
    """The most that is held of a three-card run. Best are cards that lack either end, then unmelded ones."""
    held = set(cards)
    partial_runs = [
        tuple(card for rank in RUN_ORDER[low : low + SHORTEST] if (card := Card(rank, suit)) in held)
        for suit in SUITS
        for low in range(len(RUN_ORDER) - SHORTEST + 1)
    ]
    most = max(map(len, partial_runs))
    fullest = [run for run in partial_runs if len(run) == most]
    return max(fullest, key=lambda run: (fullest.count(run), sum(card in strays for card in run)))
