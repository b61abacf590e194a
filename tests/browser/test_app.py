"""Whole deals in the sandbox, with one person on the table page and one in the chat."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.app import App
from tests.browser.test_house import answer
from tests.browser.test_ramee import draw_or_discard
from tests.browser.test_thirteen import CARD, NO_INSTANT_WINS, play_or_pass


@pytest.fixture
def sandbox(sandbox):
    sandbox.page.clock.install()
    return sandbox


def play_on(app, phone, move_in_chat, until):
    for _ in range(2000):
        if until():
            return
        if app.my_turn.count():
            app.move()
        elif phone.is_to_move():
            move_in_chat(phone)
        else:
            app.hurry()
    raise AssertionError("the deal did not get there")


@pytest.mark.parametrize(
    ("command", "lobby_taps", "cards", "move_in_chat"),
    [
        ("/thirteen", NO_INSTANT_WINS, 13, play_or_pass),
        ("/ramee", ["Add computer"], 9, draw_or_discard),
        ("/house", ["Add computer", "Add computer"], 15, answer),
    ],
    ids=["thirteen", "ramee", "house"],
)
def test_a_deal_is_finished_between_the_page_and_the_chat(sandbox, command, lobby_taps, cards, move_in_chat):
    an, binh = sandbox.seat(command, ["An", "Binh"], lobby_taps)
    app = App(an.open_app(), sandbox.page)
    expect(app.cards).to_have_count(cards)
    app.expect_to_fit()

    play_on(app, binh, move_in_chat, until=app.result.count)

    expect(app.result.get_by_role("listitem")).to_have_count(2 + lobby_taps.count("Add computer"))
    expect(binh.result).to_contain_text(app.result.get_by_role("heading").inner_text())
    assert "success" in an.haptics()
    app.expect_to_fit()
    app.tap(app.button(re.compile("Next deal|Rematch")))
    expect(app.result).to_have_count(0)


def test_a_player_changes_over_in_mid_turn(sandbox):
    an, binh = sandbox.seat("/rummy", ["An", "Binh"])
    app = App(an.open_app(), sandbox.page)
    play_on(app, binh, draw_or_discard, until=app.my_turn.count)
    dealt = len(app.hand())

    app.tap(app.offers.filter(has_text="Draw from stock"))
    expect(app.cards).to_have_count(dealt + 1)
    an.minimise_app()
    expect(an.keys(re.compile("^(Discard|Declare)")).first).to_be_visible()
    draw_or_discard(an)

    an.restore_app()
    app.wait_for(app.find(".news", has_text=re.compile("An: (discarded|declared)")))
    expect(app.cards).to_have_count(dealt)


def test_an_onlooker_sees_the_table_and_no_hand(sandbox):
    players = sandbox.seat("/thirteen", ["An", "Binh"], NO_INSTANT_WINS)
    [chi] = sandbox.phones("Chi")
    app = App(chi.open_app(), sandbox.page)
    expect(app.find(".seat .held")).to_have_text(["13", "13"])

    mover = next(phone for phone in players if phone.is_to_move())
    play_or_pass(mover)

    app.wait_for(app.find(".plays .card"))
    expect(app.find(".plays .card")).to_have_count(13 - mover.keys(CARD).count())
    expect(app.cards).to_have_count(0)
    expect(app.button("Join")).to_be_visible()
