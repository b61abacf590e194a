"""Whether 21-card rummy is counted exactly, what its solver costs, and how long a deal of four lasts."""

import time
import tracemalloc
from functools import partial
from random import Random
from statistics import median

from engine.cards import cards_text, without
from engine.ramee import DRAW_STOCK, arrange, winning_discards
from engine.ramee.arrange import _arrange, _melds_to_declare, _winning_discards
from engine.ramee.players import normal
from engine.ramee.twentyone import splits
from tests.bench.arena import UNSEEN, wilson
from tests.bench.duplicate import played
from tests.bench.figures import Figure, on_all_cores
from tests.engine.ramee.twentyone import brute_force, hands
from tests.engine.ramee.twentyone.hands import RULES

CLIMBS, STEPS = 8, 250
SEATS, DEALS = 4, 400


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


def stock_only(view, random):
    """`normal`, but it never takes the open card or drops."""
    return normal.move(view) if view.has_drawn else DRAW_STOCK


def fewest_turns(player, number):
    """Of any player, and of any who did not drop."""
    *_, end = played("ramee", "twentyone", [player] * SEATS, f"{UNSEEN} turns {number}")
    turns = [
        sum(event.seat == seat and not event.verb.startswith("draw") for event in end.history)
        for seat in range(SEATS)
    ]
    return min(turns), min(turns[seat] for seat in end.still_in)


def share(label, count, **target):
    note = "{:.1%} to {:.1%} over {} deals".format(*wilson(count, DEALS), DEALS)
    return Figure(label, count / DEALS, ".1%", note=note, **target)


def turn_rows():
    anyone, stayers = zip(*on_all_cores(partial(fewest_turns, "normal"), range(DEALS)), strict=True)
    yield share("four normal: everyone has three turns", sum(turns >= 3 for turns in anyone), at_least=0.95)
    yield share("four normal: everyone who stays in has three", sum(turns >= 3 for turns in stayers))
    yield share("four normal: everyone has a turn", sum(turns >= 1 for turns in anyone))
    slow = on_all_cores(partial(fewest_turns, stock_only), range(DEALS))
    yield share("four who draw only from the stock: everyone has three", sum(turns >= 3 for turns, _ in slow))


def run():
    yield from solver_rows()
    yield from turn_rows()
