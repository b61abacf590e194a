"""Whether games of House Thirteen end soundly, how long they last, and what one takes to store."""

from functools import partial
from statistics import mean, median
from time import process_time

from engine.house import SWITCHES
from engine.house.rules import SEATS
from tests.bench.figures import Figure, on_all_cores
from tests.engine.house.deals import as_easy, at_random, audited, deflated_size, house, played

RANDOM_GAMES = 10_000
EASY_GAMES = 500


def one_game(seed, player, seats, **switches):
    """Its turns, its stored size, and the milliseconds to load it. None if it fails the audit."""
    try:
        end = audited(played(player, seats, seed, **switches))
    except AssertionError:
        return None
    dumped, start = house.dump(end), process_time()
    house.load(dumped)
    milliseconds = 1000 * (process_time() - start)
    return end.turn, deflated_size(end), milliseconds


def turns_a_game(name, games):
    turns = [game[0] for game in games if game]
    note = f"{len(games)} games, mean {mean(turns):.1f}, most {max(turns)}"
    return Figure(f"{name}: median turns a game", median(turns), ".0f", note=note)


def soundness(name, games):
    sound = sum(map(bool, games))
    return Figure(f"{name}: games that end with 60 cards and the Devil last", sound, "d", at_least=len(games))


def run():
    by_chance, by_easy = {}, []
    for share, seats in enumerate(SEATS):
        seeds = range(share, RANDOM_GAMES, len(SEATS))
        by_chance[seats] = on_all_cores(partial(one_game, player=at_random, seats=seats), seeds)
        yield turns_a_game(f"random, {seats} players", by_chance[seats])
    yield soundness("random", [game for games in by_chance.values() for game in games])

    for mixed_points in SWITCHES["mixed_points"]:
        for seats in SEATS:
            work = partial(one_game, player=as_easy, seats=seats, mixed_points=mixed_points)
            games = on_all_cores(work, range(EASY_GAMES))
            by_easy += games
            yield turns_a_game(f"easy, {seats} players, mixed sets {mixed_points:+}", games)
    yield soundness("easy", by_easy)

    _, sizes, loads = zip(*filter(None, by_chance[6]), strict=True)
    note = f"median {median(sizes):.0f}"
    yield Figure("largest finished game of six, deflated bytes", max(sizes), "d", at_most=2000, note=note)
    yield Figure("loading a finished game of six, median ms", median(loads))
