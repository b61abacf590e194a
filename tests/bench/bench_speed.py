"""CPU time of a move of Thirteen, beside the usual way and the standard library making the same calls."""

from contextlib import ExitStack
from statistics import mean, median

from tests.bench.figures import Figure
from tests.bench.speed.contenders import FLOOR, OURS, USUAL, race_track
from tests.deals import record_deal

NAMES = {USUAL: "the usual way", FLOOR: "the standard library", OURS: "Thirteen"}
DEALS = 4
COLD_STARTS = 21
OPENING_MOVES = 8
WARMING_MOVES = 8


def mid_deal_moves():
    """The deals take turns, so that no move finds its table left over from the one before."""
    deals = [record_deal("thirteen", seed).moves[OPENING_MOVES:-1] for seed in range(DEALS)]
    return [move for moves in zip(*deals, strict=False) for move in moves]


def cold(start, moves):
    used = {contender: [] for contender in NAMES}
    for move in moves[:: len(moves) // COLD_STARTS][:COLD_STARTS]:
        for contender in NAMES:
            with start(contender) as replay:
                used[contender].append(replay(move))
    return used


def warm(start, moves):
    with ExitStack() as stack:
        replays = {contender: stack.enter_context(start(contender)) for contender in NAMES}
        rounds = [{contender: replay(move) for contender, replay in replays.items()} for move in moves]
    return {contender: [each[contender] for each in rounds[WARMING_MOVES:]] for contender in NAMES}


def compared(what, used, average, at_most):
    seconds = {contender: average(each.seconds for each in used[contender]) for contender in NAMES}
    for contender, name in NAMES.items():
        yield Figure(
            f"{what}, {name}",
            seconds[contender] / seconds[USUAL],
            at_most=at_most if contender == OURS else None,
            note=f"{1000 * seconds[contender]:.1f} ms",
        )


def run():
    moves = mid_deal_moves()
    yield Figure("calls a move", mean(len(move.calls) for move in moves), note=f"{len(moves)} moves")
    with race_track() as start:
        yield from compared("a cold start with its first move", cold(start, moves), median, at_most=0.85)
        used = warm(start, moves)
    yield from compared("a warm move", used, mean, at_most=0.25)
    for contender, name in NAMES.items():
        most = 90 if contender == OURS else None
        yield Figure(f"megabytes at most, {name}", used[contender][-1].megabytes, ".0f", at_most=most)
