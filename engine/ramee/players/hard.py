"""Ramee's `hard` player, which draws and discards so as to be likeliest to declare first."""

from random import Random

from engine.cards import Card
from engine.ramee.melds import is_joker, points_of
from engine.ramee.plan import card_on_offer, completes, declaration
from engine.ramee.players import normal, twentyone_hard
from engine.ramee.players.chances import Forecast, TooMuchWork, chances, forecasts
from engine.ramee.players.dropping import should_drop
from engine.ramee.players.rivals import dangers, free_cards
from engine.ramee.state import DRAW_OPEN, DRAW_STOCK, DROP, Move, View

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
    if is_joker(card, view.wild):
        return True
    from_next_turn, with_a_draw = forecasts(free_cards(view), view.wild, random)
    keeping_it, as_it_is = chances_with(view, card, from_next_turn)
    return keeping_it > as_it_is and keeping_it > chance_now(view, with_a_draw)


def chances_with(view: View, card: Card, forecast: Forecast) -> tuple[float, float]:
    """The hand's chance with this card in place of its worst, and its chance as it is."""
    taking = chances((*view.hand, card), len(view.hand), view.wild, view.rules, forecast).without
    keeping_it = max((chance for other, chance in taking.items() if other != card), default=0)
    return keeping_it, taking.get(card, 0)


def chance_now(view: View, forecast: Forecast) -> float:
    return chances(view.hand, len(view.hand), view.wild, view.rules, forecast).overall


def _best_discard(view: View, choices: list[Card], random: Random) -> Card:
    """The earlier choice wins a tie."""
    return max(choices, key=merits(view, random).__getitem__)


def merits(view: View, random: Random) -> dict[Card, float]:
    """For each discard, the chance that it leaves, less what it may give the next player."""
    hand, wild, rules = view.hand, view.wild, view.rules
    from_next_turn, _ = forecasts(free_cards(view), wild, random)
    without = chances(hand, len(hand) - 1, wild, rules, from_next_turn).without
    danger = dangers(view)
    return {
        card: without.get(card, 0) * (1 - CAUTION * danger[card] + THRIFT * points_of(card, wild, rules))
        for card in hand
    }
