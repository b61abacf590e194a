"""Guesses the other hands in Thirteen from what their players have played and passed on."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from engine.thirteen.players.masked_view import MaskedView
from engine.thirteen.players.masks import (
    EVERY_CARD,
    Mask,
    cards_in,
    each_card,
    mask_of,
    play_of,
    stronger_than,
)
from engine.thirteen.players.tactics import Eager, Tactics
from engine.thirteen.players.wary import tactics_for
from engine.thirteen.shapes import strength
from engine.thirteen.view import View

EAGER_ODDS = 0.5
"""That a stranger never holds back."""
EAGER_EVIDENCE = 1.35
"""What each turn that fits multiplies those odds by."""


class Guess(NamedTuple):
    """One way in which the unseen cards might lie, with the tactics that each seat might follow."""

    hands: list[Mask]
    undealt: Mask
    players: list[Tactics]


class RivalModel(NamedTuple):
    """What one rival's moves so far say of their tactics and their hand."""

    eagerness: float
    """The chance that this seat never holds back."""
    ruled_out: Mask
    """The cards that it cannot hold if so."""


def guesses(view: View, masks: MaskedView, random: Random) -> Iterator[Guess]:
    careful, eager = tactics_for(view.rules, len(view.counts)), Eager(view.rules)
    models = {
        seat: model_of(view, seat) for seat, count in enumerate(view.counts) if count and seat != view.seat
    }
    # The seat with the least choice of cards is served first.
    order = sorted(models, key=lambda seat: (masks.unseen & ~models[seat].ruled_out).bit_count())
    unseen = list(each_card(masks.unseen))
    while True:
        random.shuffle(unseen)
        pile = unseen
        hands = [0] * len(view.counts)
        hands[masks.turn.seat] = masks.hand
        players: list[Tactics] = [careful] * len(hands)
        for seat in order:
            eagerness, ruled_out = models[seat]
            cards = pile
            if random.random() < eagerness:
                players[seat] = eager
                cards = sorted(pile, key=lambda card: bool(card & ruled_out))
            hands[seat] = hand = sum(cards[: view.counts[seat]])
            pile = [card for card in pile if not card & hand]
        yield Guess(hands, sum(pile), players)


def model_of(view: View, seat: int) -> RivalModel:
    """A seat stops looking eager once it plays cards that an eager player would have played sooner."""
    eager = Eager(view.rules)
    held = view.played(seat)
    odds, ruled_out = EAGER_ODDS, 0
    for mover, move, table, had_passed in view.turns():
        cards = move.cards
        if mover != seat or (had_passed and not cards):
            continue
        hand = mask_of(held)
        expected = eager.answer(hand, play_of(table)) if table else eager.open(hand)
        if (cards_in(expected.cards) if expected else ()) != cards:
            return RivalModel(0, 0)
        odds *= EAGER_EVIDENCE
        below_the_play = ~stronger_than(strength(cards[0]) - 1) if cards else EVERY_CARD
        if not table:
            ruled_out |= below_the_play
        elif len(table) == 1 and len(cards) <= 1:
            ruled_out |= below_the_play & stronger_than(strength(table[0]))
        held = held[len(cards) :]
    return RivalModel(odds / (1 + odds), ruled_out)
