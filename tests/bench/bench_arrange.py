"""How fast a Ramee hand is arranged, and that brute force agrees, in CPU time with nothing cached."""

import tracemalloc
from functools import partial
from statistics import median
from time import process_time

from engine.cards import parse_cards, parse_rank
from engine.ramee.arrange import _arrange, _winning_discards, arrange, discards, winning_discards
from engine.ramee.rules import PRESETS
from tests.bench.figures import Figure, on_all_cores
from tests.engine.ramee import brute_force, hands

CHECKED = {9: 500, 13: 250, 14: 250}
"""By size, the hands of each kind that are checked against brute force."""

# Distinct cards make the most parts, and wild cards the most shapes. Hill-climbing found the first four.
HARD_HANDS = [
    ("2S 2H 8S 10S 10C 10D 10H JS JC JD JH QS QC QD QH KC KD KH AS AC AD AH", "10"),
    ("2S 2C 2D 2H 3H 4H 5H 6H JC JD JH QS QC QH KS KC KD KH AS AC AD AH", "2"),
    ("2S 3S 3H 4S 4C 5S 6S 7S 7C 7D 7H 8S 9S 10S JS QS QH KS KH AS AH JK", "7"),
    ("2S 3S 4S 4C 4D 5S 7S 7C 7D 7H 8S 8C 9C JS QS QD QH KS KH AS AH JK", "7"),
    ("9H 10S 10C 10D 10H JS JC JD JH QS QC QD QH KS KC KD KH AS AC AD AH JK", "Q"),
    ("2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AS 7C 7D 7H JK JK JK JK JK JK", "7"),
    ("5S 5C 5D 5H " * 4 + "4S 6S 7S JK JK JK", "5"),
    ("5S 5C 5D 5H 6S 6C 6D 6H " * 2 + "7S 7C 7D 7H JK JK", "7"),
    ("3S 4S 5S 6S 7S " * 4 + "JK JK", "5"),
]


def forget():
    _arrange.cache_clear()
    _winning_discards.cache_clear()


def milliseconds(work, *arguments):
    forget()
    start = process_time()
    work(*arguments)
    return 1000 * (process_time() - start)


def megabytes(work, *arguments):
    forget()
    tracemalloc.start()
    work(*arguments)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def disagrees(hand, rules):
    cards, wild = hand
    return brute_force.verdict(arrange(cards, wild, rules), wild, rules) != brute_force.solve(
        cards, wild, rules
    )


def usual_hands(preset, rules):
    def median_of(work, maker, size, count):
        return median(milliseconds(work, *hand, rules) for hand in hands.seeded(maker, size, count))

    dealt = median_of(arrange, hands.dealt, 14, 1000)
    yield Figure(f"{preset}: ms to arrange 14 dealt cards, median", dealt, at_most=1)
    yield Figure("  nearly complete", median_of(arrange, hands.nearly_complete, 14, 1000))
    yield Figure("  thick with jokers and twins", median_of(arrange, hands.thick, 14, 1000))
    yield Figure("  22 dealt cards", median_of(arrange, hands.dealt, 22, 200))
    for work in winning_discards, discards:
        yield Figure(f"  {work.__name__} of 14 dealt cards", median_of(work, hands.dealt, 14, 1000))

    mixed = [hand for maker in hands.MAKERS for hand in hands.seeded(maker, 14, 50)]
    slow, quick = (
        sum(milliseconds(work, *hand, rules) for hand in mixed) for work in (brute_force.solve, arrange)
    )
    yield Figure("  times faster than brute force, over 14-card hands of all kinds", slow / quick, ".0f")


def hard_hands(preset, rules):
    hard = [(parse_cards(cards), parse_rank(wild), rules) for cards, wild in HARD_HANDS]
    for work in arrange, winning_discards, discards:
        slowest = max(median(milliseconds(work, *hand) for _ in range(5)) for hand in hard)
        yield Figure(f"{preset}: ms for {work.__name__} of the worst 22 cards", slowest, ".1f", at_most=50)
        yield Figure("  MB", max(megabytes(work, *hand) for hand in hard), ".1f", at_most=50)


def run():
    for preset, rules in PRESETS.items():
        if rules.twenty_one:
            continue  # it has a solver, and a benchmark, of its own
        yield from usual_hands(preset, rules)
        yield from hard_hands(preset, rules)
        checked = [
            hand
            for maker in hands.MAKERS
            for size, count in CHECKED.items()
            for hand in hands.seeded(maker, size, count)
        ]
        wrong = sum(on_all_cores(partial(disagrees, rules=rules), checked))
        yield Figure(
            f"{preset}: disagreements with brute force", wrong, "d", at_most=0, note=f"{len(checked)} hands"
        )
