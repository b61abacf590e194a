import pytest
from playwright.sync_api import expect

from tests.browser.chat_moves import CARD, NO_INSTANT_WINS, play_or_pass

pytestmark = pytest.mark.slow


def test_a_match_is_played_to_the_end_by_clicks(sandbox):
    an, binh = players = sandbox.seat("/thirteen", ["An", "Binh"], ["Add computer", *NO_INSTANT_WINS])
    [chi] = sandbox.phones("Chi")

    hands = [set(phone.keys(CARD).all_inner_texts()) for phone in players]
    assert [len(hand) for hand in hands] == [13, 13]
    assert hands[0].isdisjoint(hands[1])
    expect(an.hand).to_contain_text("Only visible to you")
    expect(chi.hand).to_have_count(0)

    assert sandbox.play_match(players, play_or_pass) > 0
    expect(chi.result).to_contain_text("wins")
    expect(chi.messages.get_by_role("img", name="Photo")).to_be_visible()
    binh.tap("Change setup")
    expect(chi.keys("Add computer")).to_be_visible()
