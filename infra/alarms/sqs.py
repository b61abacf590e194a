"""Alarms as delayed SQS messages."""

import math
from functools import cached_property
from typing import TYPE_CHECKING

from bot.app.ports import LONGEST_WAIT, Alarm, AlarmError
from infra.aws import clients

if TYPE_CHECKING:
    from mypy_boto3_sqs import SQSClient


class SqsAlarms:
    def __init__(self, queue_url: str, client: "SQSClient | None" = None) -> None:
        self._queue_url, self._given = queue_url, client

    @cached_property
    def _client(self) -> "SQSClient":
        # Most taps set no alarm, and a client costs start-up time.
        return self._given or clients.sqs()

    def set(self, alarm: Alarm, now: float) -> None:
        delay = min(max(math.ceil(alarm.due - now), 0), LONGEST_WAIT)
        with clients.failing_as(AlarmError, "SQS SendMessage"):
            self._client.send_message(QueueUrl=self._queue_url, MessageBody=str(alarm), DelaySeconds=delay)
