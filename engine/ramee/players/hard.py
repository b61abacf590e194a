"""Ramee's `hard` player, which draws and discards so as to be likeliest to declare first."""

from random import Random

from engine.cards import Card
from engine.ramee.choices import card_on_offer, completes, declaration
from engine.ramee.melds import is_joker, points_of
from engine.ramee.move import DRAW_OPEN, DRAW_STOCK, DROP, Move
from engine.ramee.players import normal, twentyone_hard
from engine.ramee.players.chances import TooMuchWork, chances
from engine.ramee.players.dropping import should_drop
from engine.ramee.players.rivals import dangers, free_cards
from engine.ramee.players.scenarios import forecasts
from engine.ramee.view import View

CAUTION = 0.3
"""The share of its chances that a hand loses when the next player can use its discard."""
THRIFT = 0.001
"""The share that it gives up to shed a point, in case it loses."""


def choose(view: View, random: Random) -> Move:
    """Weigh each choice over the cards that may still come, and mind what the next player collects."""
    if view.rules.twenty_one:
        return twentyone_hard.move(view)
    if should_drop(view):
        return DROP
    try:
        if view.has_drawn:
            return declaration(view) or Move("discard", _best_discard(view, normal.throwable(view), random))
        card = card_on_offer(view)
        is_wanted = card and (completes(view, card) or _is_worth_taking(view, card, random))
        return DRAW_OPEN if is_wanted else DRAW_STOCK
    except TooMuchWork:
        return normal.choose(view, random)


def _is_worth_taking(view: View, card: Card, random: Random) -> bool:
    """Whether the open card does more for the hand than an unknown one would."""
    hand, wild, rules = view.hand, view.wild, view.rules
    if is_joker(card, wild):
        return True
    from_next_turn, with_a_draw = forecasts(free_cards(view), wild, random)
    taking = chances((*hand, card), len(hand), wild, rules, from_next_turn).without
    keeping_it = max((chance for other, chance in taking.items() if other != card), default=0)
    if keeping_it <= taking[card]:
        return False
    return keeping_it > chances(hand, len(hand), wild, rules, with_a_draw).overall


def _best_discard(view: View, choices: list[Card], random: Random) -> Card:
    """The earlier choice wins a tie."""
    hand, wild, rules = view.hand, view.wild, view.rules
    from_next_turn, _ = forecasts(free_cards(view), wild, random)
    without = chances(hand, len(hand) - 1, wild, rules, from_next_turn).without
    danger = dangers(view)

    def merit(card: Card) -> float:
        return without.get(card, 0) * (1 - CAUTION * danger[card] + THRIFT * points_of(card, wild, rules))

    return max(choices, key=merit)
