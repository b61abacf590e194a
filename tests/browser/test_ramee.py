import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def draw_or_discard(phone):
    for label in ("Declare", "Discard", "Draw from stock"):
        if (keys := phone.keys(re.compile(f"^{label}"))).count():
            return phone.click(keys.first)
    raise AssertionError("no move is offered")


def test_a_deal_of_ramee_is_played_to_the_end_by_clicks(sandbox):
    an, _ = players = sandbox.seat("/ramee", ["An", "Binh"], ["Add computer"])
    expect(an.hand.locator(".key", has_text=re.compile("^(10|[2-9JQKA]|JK)[♠♣♦♥★]"))).to_have_count(9)
    assert sandbox.play_match(players, draw_or_discard) > 0
    expect(an.result).to_contain_text("pure run")
