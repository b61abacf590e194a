"""Tells the table page's files from all other requests, which need much more of the program loaded."""

from collections.abc import Mapping
from typing import Any

from infra.settings import Settings
from infra.web.http import Reply, Request


def webhook(event: Mapping[str, Any], settings: Settings) -> Reply:
    request = Request(event)
    if request.path.split("/")[1:2] == ["app"]:
        from infra.web import files

        return files.serve(request, settings)
    from infra.web import events

    return events.webhook(event, settings)
