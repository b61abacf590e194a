"""The machine's own Chromium, so that Playwright has nothing to download."""

import contextlib
import shutil

from playwright.sync_api import sync_playwright

NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
"""The first opens no window for each test, and so takes much less time."""
OFFLINE = [
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
NO_GPU = "--disable-gpu"
"""Or Chromium emulates one, at great cost."""


def find_chromium():
    return next(filter(None, map(shutil.which, NAMES)), None)


@contextlib.contextmanager
def launched():
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium(), args=[*OFFLINE, NO_GPU]) as browser,
    ):
        yield browser
