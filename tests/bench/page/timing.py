"""The table page's own intervals, read from its module, and the delays that are assumed on the way."""

import re

from infra.web.files import FOLDER

ROUND_TRIP = 0.2
"""Seconds from a phone to the Function URL and back."""
IN_LAMBDA = 0.05
"""Seconds for a call to be started and answered, on top of that."""

SECONDS = {
    name: int(milliseconds) / 1000
    for name, milliseconds in re.findall(r"const (\w+)_MS = ([\d_]+);", (FOLDER / "timing.js").read_text())
}


def poll_interval(is_playing, is_mover):
    """As `pollInterval`, with no socket, at a table that is neither quiet for long nor crowded."""
    if is_mover:
        return SECONDS["POLL_OWN_TURN"]
    return SECONDS["POLL_WAITING" if is_playing else "POLL_RESTING"]


def retry_delay(failures, random):
    """As `retryDelay`."""
    return min(SECONDS["RETRY_FIRST"] * 2**failures, SECONDS["RETRY_LONGEST"]) * random.uniform(0.5, 1)
