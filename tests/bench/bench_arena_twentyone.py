"""What each computer of 21-card rummy gains on the one below, and how long a deal of four lasts."""

from dataclasses import replace
from functools import partial

from engine.ramee import DRAW_STOCK
from engine.ramee.players import hard, normal
from tests.bench.arena import UNSEEN, wilson
from tests.bench.duplicate import gain, played
from tests.bench.figures import Figure, on_all_cores

SEATS, SHUFFLES, DEALS = 4, 150, 400


def blind(view, random):
    """`hard`, told that nobody may drop, that no card has a value, and that dublees save a loser nothing."""
    nothing = (0, 0, 0)
    rules = replace(view.rules, least_payment=view.rules.cap, value_cards=nothing, marriages=nothing)
    return hard.choose(replace(view, rules=rules, drop_cost=None), random)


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


def run():
    for hero, foe in (("normal", "easy"), ("hard", "normal"), ("hard", blind)):
        points, margin = gain("ramee", "twentyone", SEATS, hero, foe, SHUFFLES, UNSEEN)
        label = f"{hero} against three {getattr(foe, '__name__', foe)}: points a deal"
        yield Figure(
            label, points, ".1f", at_least=margin, note=f"± {margin:.1f} over {SHUFFLES * SEATS} deals"
        )
    anyone, stayers = zip(*on_all_cores(partial(fewest_turns, "normal"), range(DEALS)), strict=True)
    yield share("four normal: everyone has three turns", sum(turns >= 3 for turns in anyone), at_least=0.95)
    yield share("four normal: everyone who stays in has three", sum(turns >= 3 for turns in stayers))
    yield share("four normal: everyone has a turn", sum(turns >= 1 for turns in anyone))
    slow = on_all_cores(partial(fewest_turns, stock_only), range(DEALS))
    yield share("four who draw only from the stock: everyone has three", sum(turns >= 3 for turns, _ in slow))
