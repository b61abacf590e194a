"""Says what each move of Thirteen is likely to be worth, at a glance, by a network fitted in self-play."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import exp
from operator import itemgetter
from typing import NamedTuple

from engine.thirteen.players.fitted import WEIGHTS
from engine.thirteen.players.masks import (
    Mask,
    Play,
    Tally,
    heights_holding,
    is_bomb,
    is_top,
    lowest_bomb,
    lowest_height,
    shapes_in,
    take,
    tally_of,
    tops,
)
from engine.thirteen.players.plans import Combo
from engine.thirteen.players.playout import Turn
from engine.thirteen.players.tactics import Careful
from engine.thirteen.rules import HAND_SIZE, Rules
from engine.thirteen.shapes import TWO

# The network has one hidden layer, and packs a whole row of weights into one integer for speed.
# Each input is a feature that is present or absent, and has a weight for every hidden unit. A row holds those
# weights side by side as fixed-point numbers, so one addition of integers does the work of `UNITS`. The
# output is the sum of the even units less the sum of the odd ones, each counted only if it is above zero.


UNITS = 48
ONE = 1 << 20
"""A weight of 1 in fixed point."""
PRINTED_ONE = 1 << 8
"""The same in a printed table, which needs no room for small steps."""

_BITS = 28
_SIGN = _BITS - 1
_EVERY_UNIT = sum(1 << _BITS * unit for unit in range(UNITS))
_EVEN_UNITS = sum(1 << _BITS * unit for unit in range(0, UNITS, 2))
_MAGNITUDE = (1 << _SIGN) - 1
_ZEROS = _EVERY_UNIT << _SIGN
"""Added to a row, it keeps units from borrowing, and sets the top bit of each that is not below zero."""
_MODULUS = (1 << _BITS) + 1
"""A unit's place value is 1 or -1 modulo this, by turns, so a remainder is the alternating sum."""


class Network:
    """Gives a number for a set of features, and can be nudged towards a better one."""

    def __init__(self, weights: Iterable[Sequence[int]]) -> None:
        """By feature, a fixed-point weight for each unit."""
        self._rows = [sum(weight << _BITS * unit for unit, weight in enumerate(row)) for row in weights]

    @classmethod
    def parse(cls, table: str) -> "Network":
        """From a printed table, with a line of whole numbers for each feature."""
        return cls([int(word) * ONE // PRINTED_ONE for word in line.split()] for line in table.splitlines())

    def output(self, features: Iterable[int]) -> float:
        units = sum(map(self._rows.__getitem__, features), _ZEROS)
        firing = units >> _SIGN & _EVERY_UNIT
        total = (units & firing * _MAGNITUDE) % _MODULUS
        return (total - _MODULUS if total > _MAGNITUDE else total) / ONE

    def nudge(self, features: Sequence[int], step: float) -> None:
        """Move each weight that the output depends on by `step`, in the direction that raises it."""
        rows = self._rows
        firing = sum(map(rows.__getitem__, features), _ZEROS) >> _SIGN & _EVERY_UNIT
        change = (2 * (firing & _EVEN_UNITS) - firing) * round(step * ONE)
        for feature in features:
            rows[feature] += change

    def weights(self) -> list[list[int]]:
        return [
            [((row + _ZEROS) >> _BITS * unit) % (1 << _BITS) - (1 << _SIGN) for unit in range(UNITS)]
            for row in self._rows
        ]


# The fitted weights are a row for each feature in this order, so a change here needs a new fit.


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
