"""Four people on the table page: how soon they see a move, and what they cost. docs/cost.md explains."""

from collections import Counter, defaultdict
from itertools import cycle, islice, repeat
from random import Random
from statistics import mean, quantiles
from typing import NamedTuple

from engine import GAMES
from tests.bench.bench_cost import (
    AWS_CALL_SECONDS,
    CPU_SHARE,
    billed,
    catching_the_log,
    count_calls,
    dollars,
    mean_counts,
)
from tests.bench.figures import Figure, on_all_cores
from tests.bench.page.crowd import CALLS_A_SECOND, CONCURRENCY, Crowd, Load
from tests.bench.page.deal import AT_RESULT, PageDeal, first_load
from tests.bench.speed.contenders import OURS, race_track
from tests.deals import THINK_SECONDS, record_deal
from tests.faults.rate_limit import THINK
from tests.pages import WITH_PAGE, Sockets
from tests.room import open_room
from tests.wiretap import SOCKETS, TELEGRAM, Call, tapping

POLLS = UNCHANGED, CHANGED = "unchanged polls", "changed polls"
MOVES, CHAT_MOVES = "moves", "moves in the chat"
REPLAYS_OF_A_KIND = 40
DEALS = 4
TABLES_WANTED = 120


class Recorded(NamedTuple):
    by_kind: dict
    """The invocations."""
    counts: Counter
    seen_after: list


class NotedSockets(Sockets):
    """Adds each frame to the calls of the invocation that sends it."""

    invocations = ()

    def arrive(self, page, frame):
        super().arrive(page, frame)
        self.invocations[-1].calls.append(Call(SOCKETS, "PostToConnection", {}, {}))


def kind_of(invocation):
    if "connectionId" in invocation.event.get("requestContext", {}):
        return "first frames"
    path = invocation.event.get("rawPath", "")
    if not path.startswith("/api/"):
        return "alarms" if invocation.function == "clock" else "files" if path else "updates"
    if invocation.event["requestContext"]["http"]["method"] == "GET":
        return UNCHANGED if invocation.reply["statusCode"] == 304 else CHANGED
    return {"move": MOVES, "pick": "questions", "groups": "questions"}.get(path.split("/")[-1], "other taps")


def sends_and_edits(invocations):
    calls = [call for invocation in invocations for call in invocation.calls if call.service == TELEGRAM]
    return sum(call.name.startswith(("send", "edit")) for call in calls)


def record(setup):
    (game, seed, has_sockets), sockets = setup, NotedSockets()
    with (
        sockets.in_use(),
        catching_the_log() as log,
        open_room(on="moto", seed=seed, env=WITH_PAGE, pictures=True) as room,
        tapping(room, remembers_reads=True) as invocations,
    ):
        sockets.invocations = invocations
        deal, began = PageDeal(room, seed, sockets if has_sockets else None), room.now
        deal.deal(game)
        room.wait(0)
        before_play = sends_and_edits(invocations)
        deal.play(islice(cycle(THINK_SECONDS), seed, None))
        in_play, seconds = sends_and_edits(invocations) - before_play, room.now - began
        deal.leave()
    counts, _largest = count_calls(invocations, log)
    counts.update(moves=deal.moves, seconds=seconds, sends=sends_and_edits(invocations), in_play=in_play)
    by_kind = defaultdict(list)
    for invocation in invocations:
        by_kind[kind_of(invocation)].append(invocation)
    opened = len(by_kind.get("first frames", ()))
    counts.update({"frames": opened, "socket minutes": opened * (seconds + AT_RESULT) / 60})
    return Recorded(by_kind, counts, deal.seen_after)


def added_by_limit(game):
    """Seconds a move, for people who move after 3 s, if hands count toward the limit."""

    def seconds_a_move(limit):
        with open_room(env=WITH_PAGE) as room:
            room.telegram.group_limit, room.telegram.ephemerals_count = limit, True
            deal, began = PageDeal(room, 0), room.now
            deal.deal(game)
            deal.play(repeat(THINK))
            return (room.now - began) / deal.moves, sum(call.status == 429 for call in room.telegram.calls)

    (limited, refused), (free, _) = seconds_a_move(20), seconds_a_move(None)
    return limited - free, refused


def cpu_seconds(by_kind, start):
    """Of a cold start, and of each kind's mean. They are shuffled, so none meets the table of the last."""
    random = Random(0)
    sample = [
        (kind, invocation)
        for kind, invocations in by_kind.items()
        for invocation in random.sample(invocations, min(REPLAYS_OF_A_KIND, len(invocations)))
    ]
    random.shuffle(sample)
    used = defaultdict(list)
    with start(OURS, **WITH_PAGE) as replay:
        cold = replay(by_kind[MOVES][0]).seconds
        for invocations in by_kind.values():
            replay(invocations[0])
        for kind, invocation in sample:
            used[kind].append(replay(invocation).seconds)
    return cold, {kind: mean(seconds) for kind, seconds in used.items()}


def percentile(values, rank):
    return quantiles(values, n=100, method="inclusive")[rank - 1]


def figures_of(game, start, has_sockets=True):
    """Gives what one table of it asks of Lambda, and how many tables fit."""
    deals = on_all_cores(record, [(game, seed, has_sockets) for seed in range(DEALS)])
    kinds = dict.fromkeys(kind for deal in deals for kind in deal.by_kind)
    by_kind = {kind: [each for deal in deals for each in deal.by_kind[kind]] for kind in kinds}
    a_deal = {kind: len(invocations) / DEALS for kind, invocations in by_kind.items()}
    cold, cpu = cpu_seconds(by_kind | {CHAT_MOVES: record_deal(game, 0).moves[:-1]}, start)
    used = mean_counts([deal.counts for deal in deals])
    used |= billed(used, sum(a_deal[kind] * cpu[kind] for kind in a_deal), cold)

    seen_after = [seconds for deal in deals for seconds in deal.seen_after]
    title, seen_within = (game, 0.6) if has_sockets else (f"{game} with no socket", 1.5)
    yield Figure(
        f"{title}: seconds until a move is seen, p95", percentile(seen_after, 95), at_most=seen_within
    )
    is_main = has_sockets and game == "thirteen"
    yield Figure("  invocations a deal", used["invocations"], ",.0f", at_most=250 if is_main else None)
    note = f"{used['sends']:.1f} in {used['moves']:.0f} moves"
    yield Figure("  Telegram sends and edits a move", used["sends"] / used["moves"], at_most=0.3, note=note)
    yield Figure("    without the lobby and the result", used["in_play"] / used["moves"])
    added, refused = added_by_limit(game)
    yield Figure("  seconds that the rate limit adds to a move", added, at_most=0, note=f"{refused} 429s")
    bill = dollars(used, 1000)
    yield Figure("  dollars for 1,000 deals", sum(bill.values()), at_most=0.5 if is_main else 1.2)
    for name, cost in bill.items():
        yield Figure(f"    {name} a deal", used[name], ",.0f", note=f"${cost:.3f}")
    for kind, seconds in cpu.items():
        yield Figure(f"  ms of CPU, {kind}", 1000 * seconds, note=f"{a_deal.get(kind, 0):.0f} a deal")
    kinds = [kind for kind in POLLS if kind in a_deal]
    polls = sum(a_deal[kind] for kind in kinds)
    a_poll = sum(a_deal[kind] * cpu[kind] for kind in kinds) / polls
    for name, seconds in (*((kind, cpu[kind]) for kind in kinds), ("all polls", a_poll)):
        note = f"{seconds / cpu[CHAT_MOVES]:.2f} of one in the chat"
        most = 0.25 if name == "all polls" else None
        yield Figure(f"  CPU of {name} to a move on the page", seconds / cpu[MOVES], at_most=most, note=note)

    by_calls = CALLS_A_SECOND * used["seconds"] / used["invocations"]
    by_time = CONCURRENCY * used["seconds"] / used["billed seconds"]
    tables = int(min(by_calls, by_time))
    note = f"{by_calls:.0f} by calls a second, {by_time:.0f} by time"
    yield Figure(
        f"  tables at a concurrency of {CONCURRENCY}",
        tables,
        "d",
        at_least=TABLES_WANTED if has_sockets else None,
        note=note,
    )
    poll_seconds, others = a_poll / CPU_SHARE + AWS_CALL_SECONDS, used["invocations"] - polls
    other_seconds = (used["billed seconds"] - polls * poll_seconds) / others
    return Load(polls / used["seconds"], poll_seconds, others / used["seconds"], other_seconds), tables


def crowding(load, tables):
    for count in sorted({TABLES_WANTED, tables, 2 * tables}):
        waits = Crowd(load).run(count).update_waits
        name = f"  with {count} tables, seconds that an update waits, p95"
        note = f"{mean(map(bool, waits)):.0%} refused at first, the longest {max(waits):.0f} s"
        yield Figure(name, percentile(waits, 95), ".1f", at_most=2 if count <= tables else None, note=note)


def run():
    with open_room(env=WITH_PAGE):
        yield Figure("KB in a first load, gzipped", first_load() / 1000, ".0f", at_most=100)
    with race_track() as start:
        for game in GAMES:
            load, tables = yield from figures_of(game, start)
            yield from crowding(load, tables)
        yield from figures_of("thirteen", start, has_sockets=False)
