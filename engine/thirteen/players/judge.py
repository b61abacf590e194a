"""Says what each move of Thirteen is likely to be worth, at a glance, by a network fitted in self-play."""

from collections.abc import Iterator, Sequence
from math import exp
from operator import itemgetter
from typing import NamedTuple

from engine.thirteen.players.features import Outlook
from engine.thirteen.players.fitted import WEIGHTS
from engine.thirteen.players.masks import (
    Mask,
    Play,
    is_top,
    lowest_bomb,
    lowest_height,
    shapes_in,
    take,
    tally_of,
    tops,
)
from engine.thirteen.players.network import Network
from engine.thirteen.players.playout import Turn
from engine.thirteen.players.tactics import Careful
from engine.thirteen.rules import Rules
from engine.thirteen.shapes import TWO

FITTED = Network.parse(WEIGHTS)
COMBOS_JUDGED = 6
"""Those that harm the hand least. Judging the rest as well gains nothing."""


class Verdict(NamedTuple):
    """What a move is expected to be worth, in wins, and the features that it was judged by."""

    worth: float
    play: Play | None
    features: list[int]


class Judge:
    """Weighs the moves at any turn of a table."""

    def __init__(self, rules: Rules, seats: int, network: Network = FITTED) -> None:
        self.rules, self.network = rules, network
        careful = Careful(rules, seats)
        self.plan, self.combos = careful.plan, careful.combos
        if rules.has_prices or rules.scoring == "cards":
            self.worst, self.best = -1.5, 2.0
        else:
            self.worst, self.best = 0.0, 1.0 if rules.scoring == "winner" else 1.4

    def choices(self, hand: Mask, table: Play | None, unseen: Mask, needed: Mask = 0) -> list[Play | None]:
        """The plays worth a look, all holding the cards `needed`; and None for a pass.

        A play that goes out is the only choice.
        """
        tally, cards = tally_of(hand), hand.bit_count()
        found = []
        for play in self._cheapest_plays(hand, table):
            if play.ranks * play.each == cards:
                return [play]
            if play.cards & needed == needed:
                combo = self.combos[tally_of(play.cards)]
                found.append((self.plan(tally - combo.tally)[0] + combo.burden, play))
        found.sort(key=itemgetter(0))
        choices: list[Play | None] = [None] if table else []
        for _, play in found[:COMBOS_JUDGED]:
            choices.append(play)
            high = play.top // 4
            best_suit = ((hand & 0xFF << 8 * high).bit_length() - 1) // 2
            if best_suit > play.top and not is_top(play, unseen):
                dearer = take(hand, play.ranks, play.each, high, best_suit - 1)
                if (high == TWO or is_top(dearer, unseen)) and dearer.cards & needed == needed:
                    choices.append(dearer)
        return choices

    def verdicts(
        self,
        plays: Sequence[Play | None],
        hand: Mask,
        counts: Sequence[int],
        unseen: Mask,
        turn: Turn,
        eager: int,
    ) -> list[Verdict]:
        """For plays that leave cards in hand. `eager` is how many rivals are taken never to hold back."""
        outlook, verdicts = Outlook(self.rules, counts, unseen, turn, eager), []
        for play in plays:
            rest = hand ^ play.cards if play else hand
            features = outlook.after(play, rest, self.plan(tally_of(rest))[1])
            verdicts.append(Verdict(self.worth(features), play, features))
        return verdicts

    def worth(self, features: Sequence[int]) -> float:
        return self.worst + (self.best - self.worst) / (1 + exp(-self.network.output(features)))

    def _cheapest_plays(self, hand: Mask, table: Play | None) -> Iterator[Play]:
        """Each combination of ranks that can be played, in its lowest suits. Of chops, only the lowest."""
        above = table.top if table else -1
        for ranks, each in [table[:2]] if table else shapes_in(hand, self.rules):
            found = tops(hand, ranks, each, above)
            while found:
                yield take(hand, ranks, each, lowest_height(found), above)
                found &= found - 1
        if table and (bomb := lowest_bomb(hand, table, self.rules)):
            yield bomb
