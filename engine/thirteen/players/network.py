"""A neural network of one hidden layer, which packs a whole row of weights into one integer for speed.

Each input is a feature that is present or absent, and has a weight for every hidden unit. A row holds those
weights side by side as fixed-point numbers, so one addition of integers does the work of `UNITS`.
The output is the sum of the even units less the sum of the odd ones, each counted only if it is above zero.
"""

from collections.abc import Iterable, Sequence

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
