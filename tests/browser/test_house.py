import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

ANSWERS = re.compile("^(❓|Lay |🎲 Roll|Give |😈 to |Finish my turn|.*: [0-9]+ card)")


def answer(phone):
    phone.click(phone.hand.locator(".key", has_text=ANSWERS).first)


def test_house_thirteen_is_played_to_the_end_by_clicks(sandbox):
    an, _ = players = sandbox.seat("/house", ["An", "Binh"], ["Add computer", "Add computer"])
    expect(an.keys("❓")).to_have_count(15)
    assert sandbox.play_match(players, answer) > 0
    expect(an.result).to_contain_text("left in the house with the Devil")
