"""Ramee's `expert` with hidden cards shown to it, in deals for two: what knowing them would be worth.

Neither plays perfectly on what it sees, so each gives a floor on that worth and not a ceiling.
"""

from collections import Counter
from functools import cached_property
from random import Random

from engine.ramee import DRAW_OPEN, DRAW_STOCK, is_joker
from engine.ramee.plan import card_on_offer, completes, plan
from engine.ramee.players import expert
from engine.ramee.players.race import Arrival
from engine.ramee.players.reading import Reading
from tests.bench.tune_ramee_reading import LOST_BY_FEEDING, outs_of
from tests.engine.ramee.deals import mover_view, ramee

LOSES_AT_ONCE = 5
"""A danger that outweighs any hand."""
LATER_DRAW = 0.6
"""What a card in the stock counts for, against the one a round sooner."""
RIVALS_DRAW = 0.1
"""The same for a card that is the rival's, unless somebody takes from the pile first."""


class Peek(Reading):
    """Knows what the rival holds and can use. `stock` weighs each card of the stock."""

    def __init__(self, view, hand, stock):
        super().__init__(view)
        # An empty stock is about to be made anew from the pile.
        self.view, self.hand, self.stock, self.outs = view, hand, stock or self.hidden, None

    @cached_property
    def arrivals(self):
        loose = {*self.stock, *plan(self.hand, self.view.wild, self.view.rules).strays}
        offered = {card: each.offered for card, each in Reading(self.view).arrivals.items() if card in loose}
        every = sum(offered.values()) or 1
        return {
            card: Arrival(self.stock[card] / self.stock.total(), offered.get(card, 0) / every)
            for card in self.hidden
        }

    def danger(self, card):
        if is_joker(card, self.view.wild):
            return super().danger(card)
        lacking, outs = self.outs = self.outs or outs_of(self.hand, self.view)
        return 0 if card not in outs else LOSES_AT_ONCE if lacking == 1 else LOST_BY_FEEDING[lacking]


def sees_the_hand(state, random):
    """And so which cards are in the stock, but not their order."""
    view = mover_view(state)
    return expert.move(view, Peek(view, state.hands[1 - view.seat], Counter(state.stock)), random)


def sees_the_stock_too(state, random):
    """Counts on the cards that are its own if both draw from the stock, and looks before it draws."""
    view, stock = mover_view(state), Counter()
    if not view.has_drawn:
        offer, top = card_on_offer(view), state.stock[0]
        if offer and completes(view, offer):
            return DRAW_OPEN
        _, outs = outs_of(view.hand, view)
        if top in outs or is_joker(top, view.wild):
            return DRAW_STOCK
        if offer in outs:
            return DRAW_OPEN
    for at, card in enumerate(state.stock):
        stock[card] += LATER_DRAW ** (at // 2) * (1 if at % 2 == view.has_drawn else RIVALS_DRAW)
    return expert.move(view, Peek(view, state.hands[1 - view.seat], stock), random)


def wins(preset, peeker, foe, seeds, number):
    """Whether the peeker wins this deal of the arena's."""
    foe, random = ramee.computers[foe] if isinstance(foe, str) else foe, Random(f"{seeds} {number}")
    state = ramee.deal(ramee.presets[preset], 2, f"{seeds} {number // 2}".encode())
    while (seat := state.to_move) is not None:
        move = peeker(state, random) if seat == number % 2 else foe(mover_view(state), random)
        state = ramee.apply(state, seat, move)
    return state.winner == number % 2
