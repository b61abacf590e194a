"""Whether deals of the pools and of `deals` end and add up, and what each level gains on the one below."""

from dataclasses import replace
from functools import partial
from math import sqrt
from random import Random
from statistics import mean, stdev

from engine.ramee.dropping import should_drop
from tests.bench.figures import Figure, on_all_cores
from tests.engine.ramee.deals import chosen, easy, played_by, ramee

PRESETS = ("pool101", "pool201", "deals")
SEATS = 3
"""The fewest at which every one of these presets allows a drop."""
HEEDLESS = "heedless hard"
"""`hard`, told that it is playing `points`."""
SHUFFLES = {("hard", HEEDLESS): 150, ("normal", "easy"): 400, ("hard", "normal"): 500}
RANDOM_DEALS = 10_000


def ends_and_adds_up(preset, number):
    """Random moves hardly ever complete a hand, so `easy` plays one deal in 49."""
    random, rules = Random(f"{preset} {number}"), ramee.presets[preset]
    player = easy if number % 49 == 0 else lambda view: random.choice(view.moves)
    *_, end = played_by(player, ramee.deal(rules, 2 + number % 5, random.randbytes(8)))
    scores = ramee.scores(end)
    if end.is_void:
        return scores == tuple(-penalty for penalty in end.penalties)
    losses = [score for seat, score in enumerate(scores) if seat != end.winner]
    collected = 0 if rules.limit else -sum(losses)
    return scores[end.winner] == collected and all(-rules.cap <= loss <= 0 for loss in losses)


def gains(hero, foe, seed):
    """By preset: the hero's score less the mean of its foes', averaged over every seat of one shuffle."""
    known = {}

    def move(seat, view):
        level = hero if view.seat == seat else foe
        if level == HEEDLESS:
            level, view = "hard", replace(view, rules=ramee.presets["points"])
        # The presets differ to a player only in when to drop, so no other choice is worked out twice.
        key = level, view.history, should_drop(view)
        if key not in known:
            known[key] = chosen(level, view, f"{seed} {len(view.history)}".encode())
        return known[key]

    def gain(preset, seat):
        *_, end = played_by(partial(move, seat), ramee.deal(ramee.presets[preset], SEATS, seed.encode()))
        scores = ramee.scores(end)
        return scores[seat] - (sum(scores) - scores[seat]) / (SEATS - 1)

    return {preset: mean(gain(preset, seat) for seat in range(SEATS)) for preset in PRESETS}


def run():
    for (hero, foe), count in SHUFFLES.items():
        shuffles = on_all_cores(partial(gains, hero, foe), (f"arena {number}" for number in range(count)))
        for preset in PRESETS:
            each = [shuffle[preset] for shuffle in shuffles]
            margin = 1.96 * stdev(each) / sqrt(count)
            note = f"± {margin:.1f} over {count * SEATS} deals"
            yield Figure(
                f"{preset}: points a deal that {hero} gains on {foe}",
                mean(each),
                ".1f",
                at_least=margin,
                note=note,
            )
    for preset in PRESETS:
        sound = on_all_cores(partial(ends_and_adds_up, preset), range(RANDOM_DEALS))
        yield Figure(f"{preset}: random deals that end and add up", sum(sound), "d", at_least=RANDOM_DEALS)
