"""The Lambda's entry points. Both are public."""

from collections.abc import Mapping
from typing import Any

from infra.aws import cold_start

with cold_start.making_what_lasts():
    from infra.settings import Settings
    from infra.web import events


@cold_start.entry_point
def webhook(event: Mapping[str, Any], context: object) -> dict[str, Any]:
    """An update from Telegram, or a request from the table page, through the Function URL."""
    return events.webhook(event, Settings.from_env())


@cold_start.entry_point
def clock(event: Mapping[str, Any], context: object) -> dict[str, Any]:
    """Alarms, from SQS."""
    return events.clock(event, Settings.from_env())
