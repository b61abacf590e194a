"""Mends a guess at the hidden hands in Thirteen, until each eager rival would have done just what it did."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from engine.thirteen.players.masks import Mask, Play, each_card, mask_of, play_of
from engine.thirteen.players.rivals import Guess, model_of
from engine.thirteen.players.tactics import Eager
from engine.thirteen.view import View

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
