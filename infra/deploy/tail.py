"""Reads the CloudWatch logs of the webhook and clock functions, merged in order of time."""

import time
from collections.abc import Iterator
from datetime import UTC, datetime

from infra.deploy.account import Account
from infra.deploy.stack import CLOCK, WEBHOOK, not_deployed

PAUSE = 3
LATENESS = 30
"""Lines reach CloudWatch out of order, so following looks back this many seconds."""

_ROUTINE = ("START ", "END ", "REPORT ", "INIT_START ")
_ALARMING = ("[WARNING]", "[ERROR]", "[CRITICAL]", "Task timed out", "Status: timeout", "Status: error")


def read_logs(account: Account, seconds: int, *, errors_only: bool, follow: bool) -> Iterator[str]:
    logs = account.session.client("logs")
    start = time.time() - seconds
    shown: set[tuple[int, str, str, str]] = set()
    while True:
        asked = time.time()
        try:
            events = {
                (event["timestamp"], function, event["eventId"], event["message"])
                for function in (WEBHOOK, CLOCK)
                for page in logs.get_paginator("filter_log_events").paginate(
                    logGroupName=f"/aws/lambda/{function}", startTime=max(int(start * 1000), 0)
                )
                for event in page["events"]
            }
        except logs.exceptions.ResourceNotFoundException:
            raise not_deployed(account) from None
        for millis, function, _, message in sorted(events - shown):
            is_alarming = any(sign in message for sign in _ALARMING)
            if is_alarming or not (errors_only or message.startswith(_ROUTINE)):
                when = datetime.fromtimestamp(millis / 1000, UTC)
                yield f"{when:%Y-%m-%d %H:%M:%S} {function.rpartition('-')[2]:<7} {message.rstrip()}"
        if not follow:
            return
        start, shown = max(start, asked - LATENESS), events
        time.sleep(PAUSE)
