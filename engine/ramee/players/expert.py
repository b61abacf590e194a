"""Ramee's `expert` player, which judges each hand that it could keep in two ways, and reads its rivals.

`chances` sees every way in which a hand might grow, but with hindsight. `race` plays the draws in order, but
only toward the nearest goals. They err differently, so together they beat either. A hand of 21 it plays as
`hard` does.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from heapq import nlargest
from random import Random
from typing import TypeAlias

from engine.cards import Card
from engine.ramee.arrange import discards
from engine.ramee.melds import is_joker
from engine.ramee.plan import card_on_offer, completes, declaration
from engine.ramee.players import hard, normal
from engine.ramee.players.chances import TooMuchWork, chances, forecasts
from engine.ramee.players.dropping import should_drop
from engine.ramee.players.goals import MOST_CARDS, MOST_DRAWS, Goals, Tally
from engine.ramee.players.race import Race
from engine.ramee.players.reading import Reading
from engine.ramee.rules import capped
from engine.ramee.state import DRAW_OPEN, DRAW_STOCK, DROP, Cards, Move, View

Wants: TypeAlias = Mapping[Card, set[Tally]]
"""For each discard, what is wanted by the goals that spare it."""

# Each weight is in chances of winning a deal for two.
HINDSIGHT = 0.5
RACE = 0.55
NEAREST = 0.04
"""For a discard that leaves the hand as few draws from a declaration as any does."""
CAUTION = 0.37
"""For each unit of a discard's danger."""
FROM_THE_STOCK = 0.045
"""For the draw that taking the open card forgoes, and for not showing what is wanted."""
KEEPING_A_JOKER = 0.01
THRIFT = 0.001
"""For each point that the hand would lose as it stands."""
THRIFT_IN_A_MATCH = 0.005
"""The same where points are carried on to later deals."""
RACED = 5
"""So many of the likeliest discards are looked at closely."""


def choose(view: View, random: Random) -> Move:
    if view.rules.twenty_one or len(view.hand) - view.has_drawn > MOST_CARDS:
        return hard.choose(view, random)
    if should_drop(view):
        return DROP
    return move(view, Reading(view), random)


def move(view: View, reading: Reading, random: Random) -> Move:
    """The best draw or discard, if the others are as this reading has them."""
    try:
        if view.has_drawn:
            return declaration(view) or Move("discard", _best_discard(view, reading, random))
        card = card_on_offer(view)
        return DRAW_OPEN if card and _is_worth_taking(view, card, reading, random) else DRAW_STOCK
    except TooMuchWork:
        return normal.move(view)


def _best_discard(view: View, reading: Reading, random: Random) -> Card:
    choices = normal.throwable(view) or [*view.hand]
    merits = _merits(view, reading, _hindsight(view, view.hand, reading, random), choices)
    return max(merits, key=merits.__getitem__, default=choices[0])


def _is_worth_taking(view: View, card: Card, reading: Reading, random: Random) -> bool:
    if is_joker(card, view.wild) or completes(view, card):
        return True
    hindsight = _hindsight(view, (*view.hand, card), reading, random)
    if hindsight[card] == max(hindsight.values()):
        return False
    merits = _merits(view, reading, hindsight, [other for other in hindsight if other != card], offer=card)
    return max(merits, key=merits.__getitem__) != card


def _hindsight(view: View, cards: Cards, reading: Reading, random: Random) -> dict[Card, float]:
    """The chance of finishing in time without each card. For a joker it is the best of the others."""
    from_next_turn, _ = forecasts(reading.free_cards(), view.wild, random)
    without = chances(cards, len(cards) - 1, view.wild, view.rules, from_next_turn).without
    best = max(without.values(), default=0)
    return {card: without.get(card, best) for card in cards}


def _merits(
    view: View,
    reading: Reading,
    hindsight: Mapping[Card, float],
    choices: Sequence[Card],
    offer: Card | None = None,
) -> dict[Card, float]:
    """The merit of each likely discard, and for the card on offer, of leaving it to draw from the stock."""
    wild, rules, cards = view.wild, view.rules, (*view.hand, offer) if offer else view.hand
    goals = Goals(cards, len(cards) - 1, reading.hidden, wild, rules)
    lacking, nearest = _nearest(goals)
    points = discards(cards, wild, rules)
    thrift = THRIFT_IN_A_MATCH if rules.limit or rules.deals > 1 else THRIFT

    def merit(card: Card, in_order: Mapping[Card, float]) -> float:
        keeping = HINDSIGHT * hindsight[card] + RACE * in_order[card] + NEAREST * (card in nearest)
        keeping -= thrift * capped(points[card], rules)
        if card == offer:
            return keeping + FROM_THE_STOCK
        return keeping - CAUTION * reading.danger(card) - KEEPING_A_JOKER * is_joker(card, wild)

    # Hindsight stands in for the race, first to choose what to race, and then if there can be none.
    spare_jokers = _spare_jokers(view, nearest) if lacking == 1 else []
    allowed = [card for card in choices if not is_joker(card, wild) or card in spare_jokers]
    likeliest = ([offer] if offer else []) + nlargest(RACED, allowed, key=lambda card: merit(card, hindsight))
    if nearest:
        with suppress(TooMuchWork):
            # A wait for one card may be worth changing, and a hand without the offer may be a draw further.
            looks_further = lacking == 1 or (lacking < MOST_DRAWS and offer not in (None, *nearest))
            further = goals.by_discard(lacking + 1) if looks_further else {}
            wants = {card: {*nearest.get(card, ()), *further.get(card, ())} for card in likeliest}
            raced = _raced(view, reading, wants, offer)
            return {card: merit(card, raced) for card in likeliest}
    return {card: merit(card, hindsight) for card in likeliest}


def _nearest(goals: Goals) -> tuple[int, Wants]:
    """How many draws the hand lacks, and its goals so near. 0 and none, if it is too far off to tell."""
    with suppress(TooMuchWork):
        for lacking in range(1, MOST_DRAWS + 1):
            if wants := goals.by_discard(lacking):
                return lacking, wants
    return 0, {}


def _spare_jokers(view: View, nearest: Wants) -> list[Card]:
    """Where a meld may take any number of jokers, none is thrown while a plain card will do."""
    jokers = [card for card in nearest if is_joker(card, view.wild)]
    return [] if view.rules.many_jokers and len(jokers) < len(nearest) else jokers


def _raced(view: View, reading: Reading, wants: Wants, offer: Card | None) -> dict[Card, float]:
    race = Race(reading.arrivals, view.wild, reading.survival(), set().union(*wants.values()))
    outlooks = {card: race.outlook(each) for card, each in wants.items()}
    return {card: each.drawing if card == offer else each.waiting for card, each in outlooks.items()}
