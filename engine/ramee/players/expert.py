"""Ramee's `expert` player, which follows every order of the cards that would finish its hand.

It reads its rivals for which cards will come and which would feed them. A hand of 21, or one that is too far
from a declaration to follow, it plays as `hard` does.
"""

from collections.abc import Mapping
from math import exp
from random import Random

from engine.cards import JOKER, Card
from engine.ramee.choices import card_on_offer, completes, declaration
from engine.ramee.melds import is_joker, points_of
from engine.ramee.move import DRAW_OPEN, DRAW_STOCK, DROP, Move
from engine.ramee.players import hard, normal
from engine.ramee.players.chances import TooMuchWork
from engine.ramee.players.dropping import should_drop
from engine.ramee.players.goals import MOST_CARDS, MOST_DRAWS, Goals, Tally
from engine.ramee.players.race import Race
from engine.ramee.players.reading import Reading
from engine.ramee.position import Cards
from engine.ramee.view import View

CAUTION = {1: 0.8, 2: 1.3, 3: 1.3}
"""How much a discard's danger counts, by the draws that the hand lacks."""
WORTH_SHOWING = {1: 1.05, 2: 1.2, 3: 1.35}
"""By how many times an open card that leaves the hand as far off must beat the stock, likewise.

Taking it tells the others what is wanted, and a gain in the goals that are followed overstates the real one.
"""
FURTHER_GOALS = 0.15
"""What the goals that are not followed add to a hand's chance, as a share of the best that is."""
THRIFT = 0.001
"""The share of its chances that it gives up to shed a point, in case it loses."""
THRIFT_IN_A_MATCH = 0.005
"""The same where points are carried on to later deals."""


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
            return declaration(view) or Move("discard", _best_discard(view, reading))
        card = card_on_offer(view)
        return DRAW_OPEN if card and _is_worth_taking(view, card, reading) else DRAW_STOCK
    except TooMuchWork:
        return hard.choose(view, random)


def _best_discard(view: View, reading: Reading) -> Card:
    """`normal`'s earlier choice wins a tie."""
    wild, rules = view.wild, view.rules
    lacking, wants = _nearest(_goals(view, view.hand, reading))
    race = _race(view, reading, wants)
    chances = {card: race.outlook(each).waiting for card, each in wants.items()}
    further = FURTHER_GOALS * max(chances.values()) if lacking > 1 else 0
    thrift = THRIFT_IN_A_MATCH if rules.limit or rules.deals > 1 else THRIFT

    def merit(card: Card) -> float:
        chance = chances.get(JOKER if is_joker(card, wild) else card, 0) + further
        return chance * exp(thrift * points_of(card, wild, rules) - CAUTION[lacking] * reading.danger(card))

    # A joker that the nearest goals can spare is still worth much to the further ones.
    choices = [card for card in normal.throwable(view) if lacking == 1 or not is_joker(card, wild)]
    return max(choices or view.hand, key=merit)


def _is_worth_taking(view: View, card: Card, reading: Reading) -> bool:
    if is_joker(card, view.wild) or completes(view, card):
        return True
    goals = _goals(view, (*view.hand, card), reading)
    lacking, wants = _nearest(goals)
    as_it_is = wants.pop(card, set())
    if not (keeping_it := [each for each in wants.values() if not each <= as_it_is]):
        return False
    brings_nearer = not goals.wanting(lacking, thrown=card)
    if brings_nearer and lacking < MOST_DRAWS:
        as_it_is = goals.wanting(lacking + 1, thrown=card)
    race = _race(view, reading, {**wants, card: as_it_is})
    to_beat = race.outlook(as_it_is).drawing * (1 if brings_nearer else WORTH_SHOWING[lacking])
    return any(race.outlook(each).waiting > to_beat for each in keeping_it)


def _goals(view: View, cards: Cards, reading: Reading) -> Goals:
    return Goals(cards, len(cards) - 1, reading.hidden, view.wild, view.rules)


def _nearest(goals: Goals) -> tuple[int, dict[Card, set[Tally]]]:
    """How many draws the hand lacks, and for each discard what the goals that are worth following want."""
    for lacking in range(1, MOST_DRAWS + 1):
        if wants := goals.by_discard(lacking):
            # A hand that waits for one card may do better to change its wait.
            for card, each in goals.by_discard(2).items() if lacking == 1 else ():
                wants[card] = wants.get(card, set()) | each
            return lacking, wants
    # Goals multiply some fortyfold with each draw.
    raise TooMuchWork


def _race(view: View, reading: Reading, wants: Mapping[Card, set[Tally]]) -> Race:
    return Race(reading.arrivals(), view.wild, reading.survival(), set().union(*wants.values()))
