"""2,000 seeded games through the real handlers, with every kind of fault at once."""

from tests.bench.figures import Figure, on_all_cores
from tests.faults.simulation import simulate

GAMES = 2000
GAMES_WITHOUT_CHECK = 40


def attempt(seed, checks_version=True):
    try:
        return simulate(seed, checks_version)
    except Exception as error:
        if checks_version:
            print(f"  python -m tests.faults.simulation {seed}  fails: {error!r:.200}", flush=True)
        return None


def without_version_check(seed):
    return attempt(seed, checks_version=False)


def run():
    passed = list(filter(None, on_all_cores(attempt, range(GAMES))))
    moves, on_page, deaths, frames = map(sum, zip(*passed, strict=True))
    note = (
        f"{moves} moves tapped, {on_page} of them on the page, {frames} frames, {deaths} invocations killed"
    )
    yield Figure("games in which a promise was broken", GAMES - len(passed), "d", at_most=0, note=note)
    broken = on_all_cores(without_version_check, range(GAMES_WITHOUT_CHECK)).count(None)
    yield Figure(f"the same of {GAMES_WITHOUT_CHECK}, without the version check", broken, "d", at_least=1)
