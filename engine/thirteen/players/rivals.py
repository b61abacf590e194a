"""Guesses the other hands in Thirteen from what their players have played and passed on."""

from collections.abc import Iterator, Mapping, Sequence
from math import comb, exp
from random import Random
from typing import NamedTuple

from engine.thirteen.players.masks import (
    BELOW_TWO,
    EVERY_CARD,
    Mask,
    Play,
    cards_in,
    each_card,
    mask_of,
    play_of,
    stronger_than,
)
from engine.thirteen.players.playout import MaskedView
from engine.thirteen.players.tactics import Eager, Tactics, eager_for, tactics_for
from engine.thirteen.shapes import strength
from engine.thirteen.state import View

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
    careful, eager = tactics_for(view.rules, len(view.counts)), eager_for(view.rules)
    models = models_of(view, masks)
    # The seat with the least choice of cards is served first.
    order = sorted(models, key=lambda seat: (masks.unseen & ~models[seat].ruled_out).bit_count())
    unseen = list(each_card(masks.unseen))
    is_possible = True
    while True:
        random.shuffle(unseen)
        pile = unseen
        hands = [0] * len(view.counts)
        hands[masks.turn.seat] = masks.hand
        players: list[Tactics] = [careful] * len(hands)
        for seat in order:
            eagerness, ruled_out = models[seat].eagerness, models[seat].ruled_out
            cards = pile
            # After an impossible guess nobody is taken for eager, in case that was what made it so.
            if is_possible and random.random() < eagerness:
                players[seat] = eager
                cards = sorted(pile, key=lambda card: bool(card & ruled_out))
            hands[seat] = hand = sum(cards[: view.counts[seat]])
            pile = [card for card in pile if not card & hand]
        if is_possible := not view.rules.northern or all(hands[seat] & BELOW_TWO for seat in order):
            yield Guess(hands, sum(pile), players)


def model_of(view: View, seat: int) -> RivalModel:
    """A seat stops looking eager once it plays cards that an eager player would have played sooner."""
    eager = eager_for(view.rules)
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
            ruled_out |= below_the_play & stronger_than(strength(table[0])) & eager.followers(play_of(table))
        held = held[len(cards) :]
    return RivalModel(odds, ruled_out)


MOST_SWAPS = 12
"""A guess that still does not fit is taken as it is."""


class PastChoice(NamedTuple):
    """A turn that a rival has had. `played` is 0 for a pass."""

    table: Play | None
    played: Mask


class Reading:
    """The rivals' turns so far, against which a guess is replayed."""

    def __init__(self, view: View) -> None:
        self.seat, self.eager = view.seat, Eager(view.rules)
        self.ruled_out = [model_of(view, seat).ruled_out for seat in range(len(view.counts))]
        self.pasts: list[list[PastChoice]] = [[] for _ in view.counts]
        for seat, move, table, had_passed in view.turns():
            if not had_passed:
                self.pasts[seat].append(PastChoice(play_of(table) if table else None, mask_of(move.cards)))

    def mended(self, guess: Guess, random: Random) -> tuple[Guess, int]:
        """The guess with its misfits swapped away, and how many past turns were replayed for it."""
        # The undealt cards come last, as a hand that could hold anything.
        hands = [*guess.hands, guess.undealt]
        eager = guess.eager_seats
        banned = [self.ruled_out[seat] if seat in eager else 0 for seat in range(len(hands))]
        unchecked, swaps, replayed = list(eager), 0, 0
        while unchecked and swaps < MOST_SWAPS:
            seat = unchecked[-1]
            replayed += len(self.pasts[seat])
            if not (misfits := self.misfits(hands[seat], self.pasts[seat])):
                unchecked.pop()
                continue
            swaps += 1
            card = random.choice(list(each_card(misfits)))
            offers = [
                (other, offer)
                for other, hand in enumerate(hands)
                if other not in (seat, self.seat) and not card & banned[other]
                for offer in each_card(hand & ~banned[seat])
            ]
            if offers:
                other, offer = random.choice(offers)
                hands[seat] ^= card | offer
                hands[other] ^= card | offer
                if other in eager and other not in unchecked:
                    unchecked.insert(0, other)
        return Guess(hands[:-1], hands[-1], guess.players), replayed

    def misfits(self, hand: Mask, past: Sequence[PastChoice]) -> Mask:
        """Cards of this hand that an eager player would have played by now."""
        held = hand
        for table, played in reversed(past):
            held |= played
            expected = self.eager.answer(held, table) if table else self.eager.open(held)
            if expected and (kept := expected.cards & hand & ~played):
                return kept
        return 0
