"""Guesses the other hands in Thirteen from what their players have played and passed on."""

from collections.abc import Iterator, Mapping
from math import comb, exp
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

# The log odds that a rival never holds back, rounded from a regression on deals between computers.
STRANGER = -0.9
AN_ANSWER = 0.95
"""For each that fits; likewise the next two."""
A_LEAD = 0.15
A_PASS = -0.25
ROOM = 0.45
"""Times the log of the chance that a random hand holds none of the cards that eagerness rules out."""
COMPANY = 3.0
"""Times how far each other rival's eagerness is above the usual, since a table's players tend to be alike."""
USUAL_EAGERNESS = 0.3


class Guess(NamedTuple):
    """One way in which the unseen cards might lie, with the tactics that each seat might follow."""

    hands: list[Mask]
    undealt: Mask
    players: list[Tactics]

    @property
    def eager_seats(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if isinstance(player, Eager)]


class RivalModel(NamedTuple):
    """What one rival's moves so far say of their tactics and their hand."""

    odds: float
    """That this seat never holds back."""
    ruled_out: Mask
    """The cards that it cannot hold if so."""

    @property
    def eagerness(self) -> float:
        """The odds as a chance."""
        return self.odds / (1 + self.odds)


def models_of(view: View, masks: MaskedView) -> dict[int, RivalModel]:
    """By rival who still has cards, weighed against the unseen cards and the rest of the table."""
    alone, unseen = {}, masks.unseen
    for seat, count in enumerate(view.counts):
        if count and seat != view.seat:
            odds, ruled_out = model_of(view, seat)
            room = comb((unseen & ~ruled_out).bit_count(), count) / comb(unseen.bit_count(), count)
            alone[seat] = RivalModel(odds * room**ROOM, ruled_out)
    above = {seat: model.eagerness - USUAL_EAGERNESS for seat, model in alone.items()}
    return {
        seat: model._replace(odds=model.odds * exp(COMPANY * (sum(above.values()) - above[seat])))
        for seat, model in alone.items()
    }


def eager_rivals(models: Mapping[int, RivalModel]) -> int:
    """About how many never hold back."""
    return round(sum(model.eagerness for model in models.values()))


def guesses(view: View, masks: MaskedView, random: Random) -> Iterator[Guess]:
    careful, eager = tactics_for(view.rules, len(view.counts)), Eager(view.rules)
    models = models_of(view, masks)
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
            eagerness, ruled_out = models[seat].eagerness, models[seat].ruled_out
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
    odds, ruled_out = exp(STRANGER), 0
    for mover, move, table, had_passed in view.turns():
        cards = move.cards
        if mover != seat or (had_passed and not cards):
            continue
        hand = mask_of(held)
        expected = eager.answer(hand, play_of(table)) if table else eager.open(hand)
        if (cards_in(expected.cards) if expected else ()) != cards:
            return RivalModel(0, 0)
        odds *= exp(A_LEAD if not table else AN_ANSWER if cards else A_PASS)
        below_the_play = ~stronger_than(strength(cards[0]) - 1) if cards else EVERY_CARD
        if not table:
            ruled_out |= below_the_play
        elif len(table) == 1 and len(cards) <= 1:
            ruled_out |= below_the_play & stronger_than(strength(table[0]))
        held = held[len(cards) :]
    return RivalModel(odds, ruled_out)
