"""Shares one TLS context among all of urllib3's connections, to AWS and to Telegram."""

import ssl
from functools import cache
from typing import Any

from botocore.httpsession import create_urllib3_context


@cache
def shared_context(authorities: str) -> ssl.SSLContext:
    """For connections that trust this file. urllib3 would read it for each, at the cost of two moves."""
    context: ssl.SSLContext = create_urllib3_context()
    read_once: Any = cache(context.load_verify_locations)
    context.load_verify_locations = read_once  # type: ignore[method-assign]
    return context
