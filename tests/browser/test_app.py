"""Whole deals in the sandbox, with one person on the table page and one in the chat."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.app import App
from tests.browser.test_house import answer
from tests.browser.test_ramee import draw_or_discard
from tests.browser.test_thirteen import CARD, NO_INSTANT_WINS, play_or_pass

pytestmark = pytest.mark.slow


@pytest.fixture
def sandbox(sandbox):
    sandbox.page.clock.install()
    return sandbox


def play_on(app, phone, move_in_chat, until):
    for _ in range(2000):
        is_my_turn = app.my_turn.count()
        if until():
            return
        if is_my_turn:
            app.move()
        elif phone.is_to_move():
            move_in_chat(phone)
        else:
            app.hurry()
    raise AssertionError("the deal did not get there")


@pytest.mark.parametrize(
    ("command", "lobby_taps", "cards", "move_in_chat"),
    [
        ("/ramee", ["Add computer"], 9, draw_or_discard),
        ("/house", ["Add computer", "Add computer"], 15, answer),
    ],
    ids=["ramee", "house"],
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


def test_a_result_stays_until_it_is_left_and_can_be_opened_again(sandbox):
    an, binh = sandbox.seat("/thirteen", ["An", "Binh"], NO_INSTANT_WINS)
    app = App(an.open_app(), sandbox.page)
    play_on(app, binh, play_or_pass, until=app.result.count)
    headline = app.result.get_by_role("heading").inner_text()

    binh.click(binh.keys(re.compile("Next deal|Rematch")).last)
    app.wait_for(app.result.get_by_role("button", name="Back to the table"))
    expect(app.result.get_by_role("heading")).to_have_text(headline)
    app.tap(app.button("Back to the table"))
    expect(app.cards).to_have_count(13)

    app.button("Menu").click()
    app.button("The last result").click()
    expect(app.wait_for(app.result).get_by_role("heading")).to_have_text(headline)


def test_a_restored_page_goes_to_the_table_where_its_owner_now_plays(sandbox):
    [an] = sandbox.phones("An")
    app = App(an.open_app_from_menu(), sandbox.page)
    expect(app.find(".idle")).to_be_visible()
    an.minimise_app()
    an.switch_chat()
    sandbox.seat("/thirteen", ["An", "Binh"], NO_INSTANT_WINS)

    an.restore_app()

    expect(app.cards).to_have_count(13)


def test_a_reaction_rises_on_another_page_at_once_and_a_lost_socket_opens_again(sandbox):
    sandbox.page.add_init_script(
        "WebSocket = class extends WebSocket { constructor(url) { super(url); window.socket = this; } }"
    )
    players = sandbox.seat("/thirteen", ["An", "Binh"], NO_INSTANT_WINS)
    mover, other = sorted(players, key=lambda phone: not phone.is_to_move())
    reader, sender = App(mover.open_app(), sandbox.page), App(other.open_app(), sandbox.page)
    reader.wait_for(reader.my_turn)

    with sandbox.page.expect_websocket() as opening:
        mover.app_frame().evaluate("socket.close()")
    reaction = sender.when_ready(sender.button("🎉"))
    sandbox.page.clock.pause_at(sandbox.page.evaluate("Date.now() / 1000") + 3)  # so no timer polls
    reader.lift(0)
    expect(reader.find(".offers:not([inert])")).to_be_visible()
    picks = []
    sandbox.page.on("request", lambda request: request.url.endswith("/pick") and picks.append(request))
    reaction.click()

    expect(reader.find(".reaction")).to_have_text("🎉")
    assert not opening.value.is_closed() and picks == []
