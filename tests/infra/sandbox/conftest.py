import time

import pytest

from infra.sandbox.telegram import LocalTelegram


@pytest.fixture
def telegram():
    return LocalTelegram()


@pytest.fixture
def an(telegram):
    return telegram.person("An")


@pytest.fixture
def binh(telegram):
    return telegram.person("Binh", "vi")


@pytest.fixture
def group(telegram, an, binh):
    return telegram.group("Friends", [an, binh])


@pytest.fixture
def wait(monkeypatch):
    """Stops the clock, and gives a function that moves it on."""
    now = 1_800_000_000.0

    def advance(seconds):
        nonlocal now
        now += seconds

    monkeypatch.setattr(time, "time", lambda: now)
    return advance
