"""Estimates what the other players of Ramee hold, from the cards that they took, refused and threw."""

from collections import Counter
from functools import cache
from itertools import chain, combinations
from math import prod
from typing import NamedTuple

from engine.cards import SUITS, Card
from engine.game import clockwise
from engine.ramee.melds import RUN_ORDER, SHORTEST, is_joker
from engine.ramee.rules import cards_for
from engine.ramee.state import Cards, View


class Tells(NamedTuple):
    """What each move does to the odds that its player holds a card which would meld with that one."""

    taken: float
    refused: float
    thrown: float


TELLS = Tells(taken=1.5, refused=0.67, thrown=0.41)
"""Fitted by tests/bench/tune_ramee.py."""


def unseen(view: View) -> Counter[Card]:
    """The cards that may be in the stock, or in another hand without this seat knowing."""
    cards = Counter(cards_for(view.rules, len(view.counts)))
    cards -= Counter((view.cut, *view.open_pile, *view.hand))
    for seat in _others(view):
        cards -= Counter(view.shown[seat] or view.picked_up(seat))
    return cards


def free_cards(view: View) -> list[tuple[Card, float]]:
    """Each unseen copy of a card, with the chance that nobody still playing holds it."""
    hidden = unseen(view)
    hands = [likely_hand(view, seat, hidden) for seat in view.still_in[1:]]
    return [(card, prod(1 - hand[card] for hand in hands)) for card in hidden.elements()]


def dangers(view: View) -> dict[Card, float]:
    """For each card in the hand, the chance that the next player holds two that meld with it."""
    hidden, seat = unseen(view), view.still_in[1]
    holds = {card: 1 - (1 - each) ** hidden[card] for card, each in likely_hand(view, seat, hidden).items()}
    holds |= dict.fromkeys(view.picked_up(seat), 1.0)
    return {
        card: 1 - prod(1 - holds.get(one, 0) * holds.get(other, 0) for one, other in partners(card))
        for card in view.hand
    }


def likely_hand(view: View, seat: int, hidden: Counter[Card], tells: Tells = TELLS) -> dict[Card, float]:
    """For each hidden card, the chance that the seat holds a given copy of it."""
    weights = dict.fromkeys(hidden, 1.0)
    for shown, factor in _telling_cards(view, seat, tells).items():
        if not is_joker(shown, view.wild):
            for card in weights.keys() & chain(*partners(shown)):
                weights[card] *= factor
    unknown = view.counts[seat] - len(view.picked_up(seat))
    even_odds = unknown / max(1, hidden.total() - unknown)
    average = sum(weights[card] for card in hidden.elements()) / max(1, hidden.total())
    return {card: 1 - 1 / (1 + even_odds * weight / average) for card, weight in weights.items()}


def _others(view: View) -> list[int]:
    """The mover's opponents, from the next seat on."""
    assert view.to_move is not None
    return clockwise(view.to_move, len(view.counts))[1:]


def _telling_cards(view: View, seat: int, tells: Tells) -> dict[Card, float]:
    factors = {}
    offered = None
    for mover, verb, card in view.history:
        if mover == seat and card:
            factors[card] = tells.thrown if verb == "discard" else tells.taken
        elif mover == seat and verb == "draw stock" and offered:
            factors[offered] = tells.refused
        offered = card if verb == "discard" else None
    return factors


@cache
def partners(card: Card) -> tuple[Cards, ...]:
    """The pairs that make a run or a set with it."""
    line = [Card(rank, card.suit) for rank in RUN_ORDER]
    runs = (line[low : low + SHORTEST] for low in range(len(line) - SHORTEST + 1))
    in_runs = (tuple(other for other in run if other != card) for run in runs if card in run)
    same_rank = (Card(card.rank, suit) for suit in SUITS if suit != card.suit)
    return (*in_runs, *combinations(same_rank, 2))
