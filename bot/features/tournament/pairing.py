"""Who sits with whom, and what a place at a table is worth."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, permutations

from bot.features.tournament.state import SEATS

FIRST_PLACE = 12
"""It can be shared exactly among one, two or three opponents, and halved for a tie."""
FURTHEST_SWAP = 2 * SEATS
"""In places of the standings, to avoid a repeat."""


def table_sizes(people: int) -> list[int]:
    count = -(-people // SEATS)
    return [people // count + (table < people % count) for table in range(count)]


def seat(ranked: Sequence[int], earlier: Iterable[Sequence[int]]) -> list[list[int]]:
    """Neighbours in the ranking sit together, but near ones change places if that makes for fewer repeats."""
    met = Counter(pair for table in earlier for pair in permutations(table, 2))
    table_at = [table for table, size in enumerate(table_sizes(len(ranked))) for _seat in range(size)]
    tables = [
        [person for person, at in zip(ranked, table_at, strict=True) if at == table]
        for table in range(table_at[-1] + 1)
    ]
    where = dict(zip(ranked, table_at, strict=True))
    swaps = [pair for gap in range(1, FURTHEST_SWAP + 1) for pair in zip(ranked, ranked[gap:], strict=False)]

    def repeats(*those: Iterable[int]) -> int:
        return sum(met[pair] for table in those for pair in combinations(table, 2))

    def swap(one: int, other: int) -> bool:
        here, there = tables[where[one]], tables[where[other]]
        new = [[{one: other, other: one}.get(each, each) for each in table] for table in (here, there)]
        if is_better := repeats(*new) < repeats(here, there):
            here[:], there[:] = new
            where[one], where[other] = where[other], where[one]
        return is_better

    while any(swap(*pair) for pair in swaps):
        pass
    return tables


def points(place: int, places: Sequence[int]) -> int:
    """For the share of opponents beaten, so that the mean is the same at a table of any size."""
    halves = sum(2 * (place < other) + (place == other) for other in places) - 1
    return FIRST_PLACE * halves // (2 * (len(places) - 1))
