"""Whether random deals of the presets that are played for points all end, and add up."""

from functools import partial

from tests.bench.figures import Figure, on_all_cores
from tests.engine.ramee import deals as ramee
from tests.engine.ramee.twentyone import deals as twentyone
from tests.engine.thirteen import deals as thirteen

DEALS = 10_000
CHECKS = {
    **{preset: partial(thirteen.ends_and_adds_up, preset) for preset in ("tienlen", "demla", "mienbac")},
    **{preset: partial(ramee.ends_and_adds_up, preset) for preset in ramee.MATCH_PRESETS},
    "twentyone": twentyone.ends_and_adds_up,
}


def run():
    for preset, check in CHECKS.items():
        sound = sum(on_all_cores(check, range(DEALS)))
        yield Figure(f"{preset}: random deals that end and add up", sound, ",", at_least=DEALS)
