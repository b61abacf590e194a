"""Describes how a seat in Thirteen would stand after a move, as the numbered features that are present.

The fitted weights are a row for each feature in this order, so a change here needs a new fit.
"""

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache

from engine.thirteen.players.masks import Mask, Play, Tally, heights_holding, is_bomb, tally_of, tops
from engine.thirteen.players.plans import Combo
from engine.thirteen.players.playout import Turn
from engine.thirteen.rules import HAND_SIZE, Rules
from engine.thirteen.shapes import TWO

_KINDS = 7
"""Single, pair, triple, straights of three, four and more, and bomb."""
_GRADE_STARTS = (1, 2, 3, 4, 6, 8, 11, 14, 18, 23, 29)
_GRADES = len(_GRADE_STARTS) + 1
"""A play's grade says how many unseen plays beat it. Nothing in kind beats grade 0."""
_COUNTS = HAND_SIZE + 1
_GOALS = 5
"""The three scorings, and the last two again with prices."""

_sizes: list[int] = []


def _group(size: int) -> int:
    """The first number of a new group of features."""
    _sizes.append(size)
    return sum(_sizes) - size


# The table.
_GOAL_AND_RIVALS = _group(_GOALS * 4)
_SEATS_OUT = _group(3)
_SHARE_DEALT = _group(4)
_NEXT_COUNT = _group(_COUNTS)
_BETWEEN_COUNT = _group(_COUNTS)
_LAST_COUNT = _group(_COUNTS)
_SHORTEST = _group(_COUNTS)
_EAGER_RIVALS = _group(4)
# The hand that is left, and its best split.
_OF_A_HEIGHT = _group((TWO + 1) * 3)
_COMBO = _group(_KINDS * _GRADES)
_COMBOS = _group(_COUNTS)
_UNSAFE_COMBOS = _group(8)
_CARDS = _group(_COUNTS)
_BEST_GRADE = _group(_GRADES)
_SECOND_WORST_GRADE = _group(_GRADES)
_SHORTEST_AND_SINGLES = _group(4 * 5)
_GOAL_AND_CARDS = _group(_GOALS * 5)
_GOAL_AND_TWOS = _group(_GOALS * 3)
# A play.
_PLAY = _group(_KINDS * _GRADES)
_ANSWERERS_AND_GRADE = _group(4 * _GRADES)
_KIND_AND_ANSWERER_COUNT = _group(4 * 8)
_NEXT_MAY_ANSWER = _group(1)
_KIND_AND_COMEBACK = _group(4 * 3)
# A pass.
_ANSWERERS = _group(4)
_HOLDER_COUNT = _group(_COUNTS)
_HOLDER_PLACE = _group(3)

FEATURES = sum(_sizes)


class Outlook:
    """What the mover can see at one turn, which all its moves have in common."""

    def __init__(self, rules: Rules, counts: Sequence[int], unseen: Mask, turn: Turn, eager: int) -> None:
        """`eager` is how many rivals are taken never to hold back."""
        clockwise = (*range(turn.seat + 1, len(counts)), *range(turn.seat))
        rivals = [seat for seat in clockwise if counts[seat] and seat not in turn.frozen]
        held = [counts[seat] for seat in rivals]
        self.unseen = unseen
        self.goal = ("winner", "places", "cards").index(rules.scoring) + 2 * rules.has_prices
        self.shortest = min(held)
        self.answerers = [counts[seat] for seat in rivals if seat not in turn.passed]
        self.next_may_answer = rivals[0] not in turn.passed
        self.table = [
            _GOAL_AND_RIVALS + 4 * self.goal + min(len(rivals), 4) - 1,
            _SEATS_OUT + min(counts.count(0), 2),
            _SHARE_DEALT + 3 * sum(held) // unseen.bit_count(),
            _NEXT_COUNT + held[0],
            _BETWEEN_COUNT + min(held[1:-1], default=0),
            _LAST_COUNT + held[-1],
            _SHORTEST + self.shortest,
            _EAGER_RIVALS + 3 * eager // (len(counts) - 1),
        ]
        self.passing = [_ANSWERERS + min(len(self.answerers), 3)]
        if turn.played_by is not None and turn.played_by in rivals:
            place = 0 if turn.played_by == rivals[0] else 2 if turn.played_by == rivals[-1] else 1
            self.passing += _HOLDER_COUNT + counts[turn.played_by], _HOLDER_PLACE + place

    def after(self, play: Play | None, rest: Mask, combos: Sequence[Combo]) -> list[int]:
        """The features after a play or a pass that leaves `rest`, which is best split into `combos`."""
        return self.table + self._hand(rest, combos) + (self._play(play, rest) if play else self.passing)

    def _hand(self, hand: Mask, combos: Sequence[Combo]) -> list[int]:
        features, grades, singles = [*_heights(tally_of(hand))], [], 0
        for ranks, each, high, _, _ in combos:
            top = ((hand & 0xFF << 8 * high).bit_length() - 1) // 2
            kind, grade = _kind_and_grade(ranks, each, top, self.unseen)
            features.append(_COMBO + kind * _GRADES + grade)
            grades.append(grade)
            if grade and not kind:
                singles += 1
        grades.sort()
        cards = hand.bit_count()
        features += (
            _COMBOS + len(grades),
            _UNSAFE_COMBOS + min(len(grades) - grades.count(0), 7),
            _CARDS + cards,
            _BEST_GRADE + grades[0],
            _SECOND_WORST_GRADE + (grades[-2] if len(grades) > 1 else 0),
            _SHORTEST_AND_SINGLES + 5 * (min(self.shortest, 4) - 1) + min(singles, 4),
            _GOAL_AND_CARDS + 5 * self.goal + (cards - 1) // 3,
        )
        if twos := hand >> 8 * TWO:
            black, red = (twos & 0x0F).bit_count(), (twos >> 4).bit_count()
            features.append(_GOAL_AND_TWOS + 3 * self.goal + min(black + 2 * red, 3) - 1)
        return features

    def _play(self, play: Play, rest: Mask) -> list[int]:
        ranks, each, top, _ = play
        kind, grade = _kind_and_grade(ranks, each, top, self.unseen)
        answerers, broad_kind = min(len(self.answerers), 3), min(kind, 3)
        # Whether the hand could answer in this shape again, and do so as high as any unseen.
        ours = tops(rest, ranks, each, top)
        comeback = ours and 1 + (ours.bit_length() >= tops(self.unseen, ranks, each).bit_length())
        features = [
            _PLAY + kind * _GRADES + grade,
            _ANSWERERS_AND_GRADE + (answerers and answerers * _GRADES + grade),
            _KIND_AND_COMEBACK + 3 * broad_kind + comeback,
        ]
        for count in sorted(self.answerers)[:3]:
            features.append(_KIND_AND_ANSWERER_COUNT + 8 * broad_kind + min(count, 8) - 1)
        if self.next_may_answer:
            features.append(_NEXT_MAY_ANSWER)
        return features


@lru_cache(maxsize=1024)
def _heights(tally: Tally) -> tuple[int, ...]:
    counts = enumerate(tally.to_bytes(TWO + 1, "little"))
    return tuple([_OF_A_HEIGHT + 3 * high + min(count, 3) - 1 for high, count in counts if count])


@lru_cache(maxsize=4096)
def _kind_and_grade(ranks: int, each: int, top: int, unseen: Mask) -> tuple[int, int]:
    if ranks * each == 1:
        return 0, bisect(_GRADE_STARTS, (unseen >> 2 * (top + 1)).bit_count())
    higher = tops(unseen, ranks, each, top)
    # A height counts twice if it has a card to spare, since one hand is then likelier to have enough.
    answers = higher.bit_count() + (higher & heights_holding(tally_of(unseen), each + 1)).bit_count()
    kind = _KINDS - 1 if is_bomb(ranks, each) else each - 1 if ranks == 1 else min(ranks, 5)
    return kind, bisect(_GRADE_STARTS, answers)
