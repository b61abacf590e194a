"""Whether 21-card rummy is counted exactly, and what its solver, its computers and its screens cost."""

import time
import tracemalloc
from random import Random
from statistics import median

from bot.chat.games import hand_layout
from bot.chat.games.layout import Choosing
from bot.table.match import WORK_AT_ONCE, WORK_OF_A_CHOICE
from engine.cards import cards_text, without
from engine.ramee import arrange, winning_discards
from engine.ramee.arrange import _arrange, _melds_to_declare, _winning_discards
from engine.ramee.twentyone.arrange import splits
from tests.bench.duplicate import played
from tests.bench.figures import Figure, on_all_cores
from tests.engine.ramee.deals import ramee
from tests.engine.ramee.twentyone import brute_force, hands
from tests.engine.ramee.twentyone.deals import random_deal
from tests.engine.ramee.twentyone.hands import RULES

CLIMBS, STEPS = 8, 250
SHARE_OF_A_CORE = 512 / 1769
TIME_OUT = 35


def forget():
    for cached in (_arrange, _melds_to_declare, _winning_discards, splits):
        cached.cache_clear()


def milliseconds(work, *args):
    forget()
    began = time.process_time()
    work(*args)
    return 1000 * (time.process_time() - began)


def cost(case, work=arrange):
    return milliseconds(work, *case, RULES)


def disagrees(case):
    found = arrange(*case, RULES)
    return (found.points, found.can_declare, found.value) != brute_force.solve(*case)


def climbed(case):
    """The slowest hand that is reached by changing a card at a time."""
    (cards, cut), random, slowest = case, Random(str(case)), cost(case)
    for _ in range(STEPS):
        kept = without(cards, [random.choice(cards)])
        changed = (*kept, random.choice(without(hands.packs_less(cut), kept)))
        if (spent := cost((changed, cut))) > slowest:
            cards, slowest = changed, spent
    return cards, cut


def solver_rows():
    cases = [
        case
        for maker in hands.MAKERS
        for size in (21, 22)
        for case in hands.seeded(maker, size, 100, "bench")
    ]
    yield Figure(
        f"disagreements with brute force, in {len(cases)} hands",
        sum(on_all_cores(disagrees, cases)),
        "d",
        at_most=0,
    )
    costs = {}
    for maker in (*hands.MAKERS, hands.grid):
        costs |= (
            made := {
                (tuple(cards), cut): cost((cards, cut))
                for cards, cut in hands.seeded(maker, 22, 400, "bench")
            }
        )
        yield Figure(f"22 cards, {maker.__name__}: median ms", median(made.values()), at_most=10)
    found = on_all_cores(climbed, sorted(costs, key=costs.get)[-CLIMBS:])
    cards, cut = worst = max(found, key=cost)
    yield Figure(
        "the worst 22 cards found: ms",
        cost(worst),
        ".0f",
        at_most=200,
        note=f"{cards_text(sorted(cards))}, {cut} cut",
    )
    yield Figure(
        "winning_discards of those hands: worst ms",
        max(cost(case, winning_discards) for case in found),
        ".0f",
    )
    forget()
    tracemalloc.start()
    arrange(*worst, RULES)
    yield Figure("the worst 22 cards found: MB", tracemalloc.get_traced_memory()[1] / 1e6, ".1f", at_most=100)
    tracemalloc.stop()


def outcome(number):
    end = random_deal(number)
    return end.is_void, sum(ramee.scores(end)) != 0, len(end.still_in) > 1


def random_rows():
    void, unbalanced, counted = map(sum, zip(*on_all_cores(outcome, range(10_000)), strict=True))
    note = f"all ended: {counted} with hands to count, {void} void"
    yield Figure("random deals that do not sum to zero, of 10,000", unbalanced, "d", at_most=0, note=note)


def draw_hands(state):
    for seat in range(len(state.hands)):
        hand_layout("ramee", ramee.view(state, seat), "ABCDEF", Choosing())


def tap_rows():
    """A tick that nobody waits on has twice a tap's budget, so that is the longest run."""
    runs, drawing = [], []
    for level, work in WORK_OF_A_CHOICE.items():
        moves, seconds = 2 * WORK_AT_ONCE // work, []
        for number in range(30):
            deal = played("ramee", "twentyone", [level] * 6, f"tap {number}")
            times, states = zip(*((time.process_time(), state) for state in deal), strict=True)
            seconds += [times[min(at + moves, len(times) - 1)] - began for at, began in enumerate(times)]
            drawing.append(milliseconds(draw_hands, states[-2]) / 1000)
        runs.append(max(seconds))
        yield Figure(f"six seats, {level}: slowest run of {moves} moves, CPU s", runs[-1], ".3f")
    yield Figure("drawing six hands: slowest, CPU s", max(drawing), ".3f")
    yield Figure("both at 512 MB: s", (max(runs) + max(drawing)) / SHARE_OF_A_CORE, at_most=TIME_OUT / 5)


def run():
    yield from solver_rows()
    yield from random_rows()
    yield from tap_rows()
