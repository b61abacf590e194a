"""CPU time of a move of Thirteen, beside the usual way and the standard library making the same calls."""

from contextlib import ExitStack
from statistics import mean, median

from tests.bench.figures import Figure
from tests.bench.speed.contenders import FLOOR, OURS, USUAL, race_track
from tests.deals import record_deal
from tests.pages import WITH_PAGE, Page, http
from tests.room import open_room
from tests.wiretap import tapping

NAMES = {USUAL: "the usual way", FLOOR: "the standard library", OURS: "Thirteen"}
PAGE_TARGETS = {"call of the page": 0.65, "file of the page": 0.25}
DEALS = 4
COLD_STARTS = 21
OPENING_MOVES = 8
WARMING_MOVES = 8


def mid_deal_moves():
    """The deals take turns, so that no move finds its table left over from the one before."""
    deals = [record_deal("thirteen", seed).moves[OPENING_MOVES:-1] for seed in range(DEALS)]
    return [move for moves in zip(*deals, strict=False) for move in moves]


def page_requests():
    """A move made on the page, and the page's own address."""
    with open_room(on="moto", env=WITH_PAGE) as room, tapping(room) as invocations:
        room.start()
        Page(room, room.mover.person).play()
        http("GET", "/app/", {"accept-encoding": "gzip"})
    return dict(zip(PAGE_TARGETS, invocations[-2:], strict=True))


def cold(start, moves, requests):
    used, on_page = {contender: [] for contender in NAMES}, {what: [] for what in requests}
    for move in moves[:: len(moves) // COLD_STARTS][:COLD_STARTS]:
        for contender in NAMES:
            with start(contender) as replay:
                used[contender].append(replay(move))
        for what, request in requests.items():
            with start(OURS, **WITH_PAGE) as replay:
                on_page[what].append(replay(request))
    return used, on_page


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
        used, on_page = cold(start, moves, page_requests())
        yield from compared("a cold start with its first move", used, median, at_most=0.9)
        usual = median(each.seconds for each in used[USUAL])
        for what, at_most in PAGE_TARGETS.items():
            seconds = median(each.seconds for each in on_page[what])
            yield Figure(
                f"a cold {what}, Thirteen", seconds / usual, at_most=at_most, note=f"{1000 * seconds:.1f} ms"
            )
        used = warm(start, moves)
    yield from compared("a warm move", used, mean, at_most=0.3)
    for contender, name in NAMES.items():
        most = 90 if contender == OURS else None
        yield Figure(f"megabytes at most, {name}", used[contender][-1].megabytes, ".0f", at_most=most)
