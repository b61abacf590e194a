"""Tactics for Thirteen's southern scoring, where a chop, a kept 2 and an unplayed hand all cost points."""

from engine.thirteen.players.masks import (
    Mask,
    Play,
    highest_height,
    is_bomb,
    is_top,
    lowest_bomb,
    lowest_height,
    take,
    tally_of,
    tops,
)
from engine.thirteen.players.tactics import Careful, way_out
from engine.thirteen.players.weights import WARINESS, Wariness
from engine.thirteen.rules import HAND_SIZE, Rules
from engine.thirteen.shapes import TWO


def tactics_for(rules: Rules, seats: int) -> Careful:
    """`normal`'s tactics under these rules."""
    return Wary(rules, seats, WARINESS[rules.scoring]) if rules.has_prices else Careful(rules, seats)


class Wary(Careful):
    """Careful tactics that also chop when they can, never pass with a full hand, and shed 2s in time.

    They lead as `Careful` does, since leading 2s early gave up more control than it saved in leftovers.
    """

    def __init__(self, rules: Rules, seats: int, wariness: Wariness) -> None:
        super().__init__(rules, seats)
        self.wariness = wariness

    def follow(
        self, hand: Mask, table: Play, unseen: Mask, shortest: int, is_last_out: bool = True
    ) -> Play | None:
        if chop := lowest_bomb(hand, table, self.rules):
            return chop
        ranks, each, above, _ = table
        found = tops(hand, ranks, each, above)
        if not found:
            return None
        play, wariness = super().follow(hand, table, unseen, shortest), self.wariness
        if is_bomb(ranks, each) or hand.bit_count() == HAND_SIZE:
            return play or take(hand, ranks, each, lowest_height(found), above)
        if is_last_out and shortest <= wariness.rot and highest_height(found) == TWO:
            if not (play and self._goes_out_after(hand, play, unseen)):
                return _highest_card(hand) if each == 1 else take(hand, ranks, each, TWO, above)
        elif play and play.top >= 4 * TWO and play.cards != hand and _bombs_about(unseen) >= wariness.fear:
            return None
        return play

    def _goes_out_after(self, hand: Mask, play: Play, unseen: Mask) -> bool:
        rest = hand ^ play.cards
        _, combos = self.plan(tally_of(rest))
        return not rest or (is_top(play, unseen) and way_out(rest, combos, unseen) is not None)


def _highest_card(hand: Mask) -> Play:
    bit = hand.bit_length() - 1
    return Play(1, 1, bit // 2, 1 << bit)


def _bombs_about(unseen: Mask) -> int:
    """How many quads and runs of three pairs the unseen cards could make."""
    return tops(unseen, 1, 4).bit_count() + tops(unseen, 3, 2).bit_count()
