"""The Lambda's entry points. Both are public, and each imports only what its request needs."""

from collections.abc import Mapping
from typing import Any

from infra.aws import cold_start
from infra.settings import Settings
from infra.web import routes


@cold_start.entry_point
def webhook(event: Mapping[str, Any], context: object) -> dict[str, Any]:
    """An update from Telegram, or a request or a frame from the table page."""
    return routes.webhook(event, Settings.from_env())


@cold_start.entry_point
def clock(event: Mapping[str, Any], context: object) -> dict[str, Any]:
    """Alarms, from SQS."""
    from infra.web import events

    return events.clock(event, Settings.from_env())
