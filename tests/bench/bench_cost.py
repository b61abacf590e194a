"""What AWS charges for deals between four people, from the calls that they make. docs/cost.md explains."""

import json
import logging
import os
from collections import Counter
from contextlib import contextmanager
from io import StringIO
from math import ceil
from random import Random
from statistics import mean, median, quantiles
from time import process_time
from unittest import mock

from engine import GAMES
from infra import metrics
from infra.sandbox.files import File
from tests.bench.figures import Figure, on_all_cores
from tests.bench.speed.contenders import OURS, race_track
from tests.deals import calls_until_the_next_hand, record_deal
from tests.wiretap import SOCKETS, TELEGRAM, item_size

DEALS = int(os.environ.get("DEALS", 50))
DEALS_OF_THINKING = 8
DEALS_A_MONTH = 100

TARGETS = {"thirteen": 0.35, "ramee": 0.20, "house": 0.60}

MEGABYTES = 512
MEGABYTES_A_CORE = 1769
CPU_SHARE = MEGABYTES / MEGABYTES_A_CORE
TELEGRAM_CALL_SECONDS = 0.1
AWS_CALL_SECONDS = 0.01
COLD_STARTS_A_DEAL = 2
LAMBDAS_OWN_LOG_BYTES = 400
IDLE_POLLS_A_MONTH = 700_000

PRICES = {
    "GB-seconds": 0.0000133334,
    "invocations": 0.20 / 1e6,
    "write units": 0.625 / 1e6,
    "read units": 0.125 / 1e6,
    "SQS requests": 0.40 / 1e6,
    "log bytes": 0.50 / 1e9,
    "frames": 1 / 1e6,
    "socket minutes": 0.25 / 1e6,
}
FREE_A_MONTH = {"GB-seconds": 400_000, "invocations": 1e6, "SQS requests": 1e6, "log bytes": 5e9}


def param_size(value):
    return len(value.content if isinstance(value, File) else json.dumps(value))


@contextmanager
def catching_the_log():
    log = StringIO()
    with mock.patch.object(metrics.log, "handlers", [logging.StreamHandler(log)]):
        yield log


def count_deal(game_and_seed):
    """Gives the counts, the size of the largest item, and the seconds of calls until each next hand."""
    game, seed = game_and_seed
    with catching_the_log() as log:
        deal = record_deal(game, seed, on="sqlite", pictures=True)
    counts, largest = count_calls(deal.invocations, log)
    ways = list(map(calls_until_the_next_hand, deal.moves[:-1]))
    assert all(ways), "a move left the next hand to an alarm"
    counts.update(
        {
            "moves": len(deal.moves),
            "round trips in moves": sum(move.round_trips for move in deal.moves),
            "round trips before a hand": sum(way[-1].round_trip - 1 for way in ways),
        }
    )
    return counts, largest, list(map(seconds_of, ways))


def seconds_of(calls):
    to_aws = sum(call.service != TELEGRAM for call in calls)
    return calls[-1].round_trip * TELEGRAM_CALL_SECONDS + to_aws * AWS_CALL_SECONDS


def thinking_seconds(name_level_and_seed):
    """The CPU time that three computers of one level take over a deal."""
    name, level, seed = name_level_and_seed
    game, random, seconds = GAMES[name], Random(seed), 0
    state = game.deal(next(iter(game.presets.values())), 4, bytes([seed]))
    while (seat := game.to_move(state)) is not None:
        view, began = game.view(state, seat), process_time()
        move = game.computers[level if seat else "easy"](view, random)
        seconds += (process_time() - began) * bool(seat)
        state = game.apply(state, seat, move)
    return seconds


def count_calls(invocations, log):
    """Gives the counts, and the size of the largest item."""
    counts, sizes, largest = Counter(), {}, 0
    for invocation in invocations:
        counts["invocations"] += 1
        counts["round trips"] += invocation.round_trips
        counts["alarms"] += invocation.function == "clock"
        for call in invocation.calls:
            counts["Telegram calls" if call.service == TELEGRAM else "AWS calls"] += 1
            if call.service == TELEGRAM:
                counts["bytes to Telegram"] += sum(map(param_size, call.params.values()))
            elif call.name == "PutItem":
                # The larger of the old item and the new is billed.
                item = call.params["Item"]
                key, size = (item["pk"]["S"], item["sk"]["S"]), item_size(item)
                counts["write units"] += ceil(max(size, sizes.get(key, 0)) / 1024)
                sizes[key], largest = size, max(size, largest)
            elif call.service == SOCKETS:
                counts["frames"] += 1
            elif call.name == "SendMessage":
                counts["SQS requests"] += 3  # it is received and deleted too
            else:
                counts["read units"] += max(1, ceil(item_size(call.reply.get("Item", {})) / 4096))
    counts["log bytes"] = len(log.getvalue()) + LAMBDAS_OWN_LOG_BYTES * counts["invocations"]
    return counts, largest


def mean_counts(counts):
    """Adding the counters together would drop a count of zero."""
    names = dict.fromkeys(name for each in counts for name in each)
    return {name: mean(each[name] for each in counts) for name in names}


def billed(used, warm_cpu_seconds, cold_start_seconds, megabytes=MEGABYTES):
    """Lambda's time for one deal."""
    seconds = (
        (warm_cpu_seconds + COLD_STARTS_A_DEAL * cold_start_seconds) * MEGABYTES_A_CORE / megabytes
        + used["round trips"] * TELEGRAM_CALL_SECONDS
        + used["AWS calls"] * AWS_CALL_SECONDS
    )
    return {"billed seconds": seconds, "GB-seconds": seconds * megabytes / 1024}


def cpu_seconds(game, start):
    """Of a cold start, and of the mean invocation, over one deal."""
    with start(OURS) as replay:
        deal = record_deal(game, 0)
        cold = replay(deal.moves[0]).seconds
        return cold, mean(
            replay(invocation).seconds
            for invocation in deal.invocations[deal.invocations.index(deal.moves[1]) :]
            if invocation is not deal.moves[-1]
        )


def dollars(used, deals):
    return {name: price * used[name] * deals for name, price in PRICES.items() if name in used}


def a_month(used, groups):
    """Dollars before the free tier, and after it."""
    bill = dollars(used, groups * DEALS_A_MONTH)
    bill["SQS requests"] += IDLE_POLLS_A_MONTH * PRICES["SQS requests"]
    after = (max(0, cost - FREE_A_MONTH.get(name, 0) * PRICES[name]) for name, cost in bill.items())
    return sum(bill.values()), sum(after)


def figures_of(game, start):
    """Gives what the mean deal uses."""
    counts, sizes, waits = zip(*on_all_cores(count_deal, [(game, n) for n in range(DEALS)]), strict=True)
    used = mean_counts(counts)
    cold, warm = cpu_seconds(game, start)

    def at(megabytes):
        return used | billed(used, used["invocations"] * warm, cold, megabytes)

    bill, moves, waits = (
        dollars(at(MEGABYTES), 1000),
        used["moves"],
        [each for deal in waits for each in deal],
    )
    yield Figure(f"dollars for 1,000 deals of {game}", sum(bill.values()), at_most=TARGETS[game])
    for name, amount in at(MEGABYTES).items():
        yield Figure(f"  {name} a deal", amount, ",.0f", note=f"${bill[name]:.3f}" if name in bill else "")
    yield Figure("  bytes in the largest item", max(sizes), ",d")
    yield Figure("  round trips to Telegram in a move", used["round trips in moves"] / moves, at_most=1.5)
    yield Figure("  before the next hand is sent", used["round trips before a hand"] / moves, at_most=0)
    yield Figure("  alarms a move", used["alarms"] / moves, at_most=0.5 if game == "thirteen" else None)
    note = f"{quantiles(waits, n=100)[-1]:.2f} at the 99th percentile"
    yield Figure("  seconds of calls from a tap to the next hand, median", median(waits), note=note)
    for megabytes in (256, 512, 1024):
        share = megabytes / MEGABYTES_A_CORE
        note = f"{warm / share:.2f} s of computing an invocation, {cold / share:.1f} s a cold start"
        yield Figure(f"  dollars at {megabytes} MB", sum(dollars(at(megabytes), 1000).values()), note=note)
    for level in list(GAMES[game].computers)[1:]:
        seconds = mean(on_all_cores(thinking_seconds, [(game, level, n) for n in range(DEALS_OF_THINKING)]))
        extra = 1000 * seconds * MEGABYTES_A_CORE / 1024 * PRICES["GB-seconds"]
        yield Figure(f"  dollars more for the thinking of three {level} computers", extra, ".3f")
    return at(MEGABYTES)


def run():
    games = {}
    with race_track() as start:
        for game in GAMES:
            games[game] = yield from figures_of(game, start)
    for who, groups in {"idle": 0, "one group": 1, "10,000 groups": 10_000}.items():
        before, after = a_month(games["thirteen"], groups)
        yield Figure(f"dollars a month, {who}", before, ",.2f", note=f"{after:,.2f} after the free tier")
