"""Logging that keeps tokens, seeds and hands out of the log."""

import logging
import traceback

from infra.settings import SettingsError

# At lower levels these log each request: the token is in its URL, and hands are in its body.
_TALKATIVE = ("httpx", "httpcore", "telegram", "boto3", "botocore", "urllib3")


def set_up() -> None:
    for name in _TALKATIVE:
        if (logger := logging.getLogger(name)).level < logging.WARNING:
            logger.setLevel(logging.WARNING)


def failure(log: logging.Logger, what: str, error: Exception) -> None:
    """Say where it went wrong, but not the exception's text, which can quote anything."""
    cause = str(error) if isinstance(error, SettingsError) else type(error).__name__
    frames = traceback.extract_tb(error.__traceback__)
    log.error("%s: %s, at %s", what, cause, " > ".join(f"{frame.name}:{frame.lineno}" for frame in frames))
