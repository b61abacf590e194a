"""What AWS charges for deals between four people, from the calls that they make. docs/cost.md explains."""

import json
import logging
from collections import Counter
from contextlib import contextmanager
from io import StringIO
from math import ceil
from statistics import mean
from unittest import mock

from engine import GAMES
from infra import metrics
from infra.sandbox.files import File
from tests.bench.figures import Figure, on_all_cores
from tests.bench.speed.contenders import OURS, race_track
from tests.deals import record_deal
from tests.wiretap import TELEGRAM, item_size

DEALS = 4
DEALS_A_MONTH = 100

GIGABYTES = 0.5
CPU_SHARE = 512 / 1769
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
    """Gives the counts, the size of the largest item, and the moves."""
    with catching_the_log() as log:
        deal = record_deal(*game_and_seed, pictures=True)
    counts, largest = count_calls(deal.invocations, log)
    return Counter(moves=len(deal.moves)) + counts, largest, deal.moves


def count_calls(invocations, log):
    """Gives the counts, and the size of the largest item."""
    counts, sizes, largest = Counter(), {}, 0
    for invocation in invocations:
        counts["invocations"] += 1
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
            elif call.name == "SendMessage":
                counts["SQS requests"] += 3  # it is received and deleted too
            else:
                counts["read units"] += max(1, ceil(item_size(call.reply.get("Item", {})) / 4096))
    counts["log bytes"] = len(log.getvalue()) + LAMBDAS_OWN_LOG_BYTES * counts["invocations"]
    return counts, largest


def billed(used, warm_cpu_seconds, cold_start_seconds):
    """Lambda's time for one deal."""
    seconds = (
        (warm_cpu_seconds + COLD_STARTS_A_DEAL * cold_start_seconds) / CPU_SHARE
        + used["Telegram calls"] * TELEGRAM_CALL_SECONDS
        + used["AWS calls"] * AWS_CALL_SECONDS
    )
    return {"billed seconds": seconds, "GB-seconds": seconds * GIGABYTES}


def a_deal_of(game, start):
    """What the mean deal uses, and the size of the largest item."""
    counts, sizes, moves = zip(*on_all_cores(count_deal, [(game, n) for n in range(DEALS)]), strict=True)
    used = {name: total / DEALS for name, total in sum(counts, Counter()).items()}
    with start(OURS) as replay:
        cold, *warm = (replay(move).seconds for move in moves[0])
    return used | billed(used, used["invocations"] * mean(warm), cold), max(sizes)


def dollars(used, deals):
    return {name: price * used[name] * deals for name, price in PRICES.items()}


def a_month(used, groups):
    """Dollars before the free tier, and after it."""
    bill = dollars(used, groups * DEALS_A_MONTH)
    bill["SQS requests"] += IDLE_POLLS_A_MONTH * PRICES["SQS requests"]
    after = (max(0, cost - FREE_A_MONTH.get(name, 0) * PRICES[name]) for name, cost in bill.items())
    return sum(bill.values()), sum(after)


def run():
    with race_track() as start:
        games = {game: a_deal_of(game, start) for game in GAMES}
    for game, (used, largest) in games.items():
        bill = dollars(used, 1000)
        yield Figure(f"dollars for 1,000 deals of {game}", sum(bill.values()), at_most=1)
        for name, amount in used.items():
            yield Figure(
                f"  {name} a deal", amount, ",.0f", note=f"${bill[name]:.3f}" if name in bill else ""
            )
        yield Figure("  bytes in the largest item", largest, ",d")
    for who, groups in {"idle": 0, "one group": 1, "10,000 groups": 10_000}.items():
        before, after = a_month(games["thirteen"][0], groups)
        yield Figure(f"dollars a month, {who}", before, ",.2f", note=f"{after:,.2f} after the free tier")
