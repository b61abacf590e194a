"""Whole tournaments in every game, under Telegram's limits, and with every kind of fault."""

from bisect import bisect_left
from itertools import product
from random import Random

from tests.bench import bench_cost
from tests.bench.bench_slow import COMPUTING_SECONDS
from tests.bench.figures import Figure, on_all_cores
from tests.faults.club import tables, tournament
from tests.tournaments import open_club, play_whole
from tests.wiretap import tapping

CASES = list(product((5, 11, 14, 64), ("thirteen", "rummy", "house")))
NIGHTS = 100


def fails(work, *arguments):
    try:
        work(*arguments)
    except Exception as error:
        print(f"  {work.__name__}{arguments} fails: {error!r:.200}", flush=True)
        return True
    return False


def whole(case):
    return fails(play_whole, *case)


def night(seed):
    return fails(tournament, seed)


def several_tables(seed):
    return fails(tables, seed)


def play_by_taps(club):
    """Everybody looks at their private chat every 2 to 8 s, and taps the green button if there is one."""
    room, random = club.room, Random(len(club.players))
    club.opener.say("/tournament")
    for player in club.players:
        room.wait(1)
        club.join(player)
    club.opener.tap("Start", club.message)
    looks = {player.in_private(): room.now + random.uniform(2, 8) for player in club.players}
    while "🏆" not in club.message.text:
        phone = min(looks, key=looks.get)
        room.wait(looks[phone] - room.now)
        looks[phone] += random.uniform(2, 8)
        keys = [key for row in hand.buttons for key in row] if (hand := phone.hand) else []
        if green := next((key for key in keys if key.get("style") == "success"), None):
            phone.tap(green, hand)


def under_limits(people):
    with open_club(people) as club:
        room, telegram = club.room, club.room.telegram
        telegram.group_limit, telegram.overall_limit = 20, 30
        play_by_taps(club)
        sent = [call for call in telegram.calls if call.method.startswith(("send", "edit"))]
        times = [call.time for call in sent]
        peak = max(number - bisect_left(times, at - 0.999) + 1 for number, at in enumerate(times))
        posts = sum(call.method.startswith("send") and call.params["chat_id"] == room.home for call in sent)
        absent = sum(row.was_absent for row in club.stored.standings())
        note = f"{len(sent)} in all, {(times[-1] - times[0]) / 60:.0f} minutes, {absent} taken for absent"
        yield Figure(f"{people} people: public messages", posts, "d", at_most=8)
        yield Figure(f"{people} people: most sends and edits in a second", peak, "d", at_most=30, note=note)
        yield Figure(f"{people} people: 429s", sum(call.status == 429 for call in sent), "d", at_most=0)


def cost(people):
    with bench_cost.catching_the_log() as log, open_club(people) as club, tapping(club.room) as invocations:
        play_by_taps(club)
        club.room.wait(3600)
    used, _largest = bench_cost.count_calls(invocations, log)
    used |= bench_cost.billed(used, used["invocations"] * COMPUTING_SECONDS * bench_cost.CPU_SHARE, 0)
    note = ", ".join(f"{used[name]:,} {name}" for name in ("invocations", "write units"))
    yield Figure(f"{people} people: dollars", sum(bench_cost.dollars(used, 1).values()), ".3f", note=note)


def run():
    yield from under_limits(14)
    yield from under_limits(64)
    yield from cost(14)
    yield from cost(64)
    wrong = sum(on_all_cores(whole, CASES))
    yield Figure(f"of {len(CASES)} tournaments, with no champion or a miscount", wrong, "d", at_most=0)
    yield Figure(f"of {NIGHTS} under faults, broken", sum(on_all_cores(night, range(NIGHTS))), "d", at_most=0)
    miscounted = sum(on_all_cores(several_tables, range(NIGHTS)))
    yield Figure(f"of {NIGHTS} nights at several tables under faults, miscounted", miscounted, "d", at_most=0)
