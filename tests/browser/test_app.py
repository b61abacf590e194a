"""Whole deals in the sandbox, with one person on the table page and one in the chat."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.app import App
from tests.browser.chat_moves import CARD, NO_INSTANT_WINS, answer, draw_or_discard, play_or_pass
from tests.browser.players import play_out
from tests.sampling import sample_size

pytestmark = pytest.mark.slow


@pytest.fixture
def sandbox(sandbox):
    sandbox.page.clock.install()
    return sandbox


def play_on(app, phone, move_in_chat, until, most=2000):
    """Stops early once each of the two has made `most` moves."""
    on_page = in_chat = 0
    for _ in range(2000):
        is_my_turn = app.my_turn.count()
        if until() or min(on_page, in_chat) >= most:
            return
        if is_my_turn:
            app.move()
            on_page += 1
        elif phone.is_to_move():
            move_in_chat(phone)
            in_chat += 1
        else:
            app.hurry()
    raise AssertionError("the deal did not get there")


@pytest.mark.parametrize(
    ("command", "computers", "cards", "key", "move_in_chat", "ending"),
    [
        ("/ramee", 1, 9, "^(10|[2-9JQKA]|JK)[♠♣♦♥★]", draw_or_discard, "pure run"),
        ("/house", 2, 15, "❓", answer, "left in the house with the Devil"),
    ],
    ids=["ramee", "house"],
)
def test_a_deal_is_finished_between_the_page_and_the_chat(
    sandbox, command, computers, cards, key, move_in_chat, ending
):
    an, binh = sandbox.seat(command, ["An", "Binh"], ["Add computer"] * computers)
    expect(an.hand.locator(".key", has_text=re.compile(key))).to_have_count(cards)
    app = App(an.open_app(), sandbox.page)
    expect(app.cards).to_have_count(cards)
    app.expect_to_fit()

    play_on(app, binh, move_in_chat, until=app.result.count, most=sample_size(4, full=2000))
    play_out(sandbox.page.url, people=2)

    expect(app.wait_for(app.result).get_by_role("listitem")).to_have_count(2 + computers)
    expect(binh.result).to_contain_text(app.result.get_by_role("heading").inner_text())
    expect(binh.result).to_contain_text(ending)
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
    play_on(app, binh, play_or_pass, until=app.result.count, most=sample_size(1, full=2000))
    play_out(sandbox.page.url, people=2)
    headline = app.wait_for(app.result).get_by_role("heading").inner_text()

    binh.click(binh.keys(re.compile("Next deal|Rematch")).last)
    app.wait_for(app.result.get_by_role("button", name="Back to the table"))
    expect(app.result.get_by_role("heading")).to_have_text(headline)
    app.tap(app.button("Back to the table"))
    expect(app.cards).to_have_count(13)

    an.close_app()
    an.open_app()
    expect(app.cards).to_have_count(13)
    app.button("Menu").click()
    app.button("The last result").click()
    expect(app.wait_for(app.result).get_by_role("heading")).to_have_text(headline)

    an.close_app()
    play_out(sandbox.page.url, people=2)
    binh.click(binh.keys("Rematch").last)
    an.open_app()
    app.button("Menu").click()
    expect(app.sheet).to_contain_text("Rules")
    expect(app.sheet).not_to_contain_text("The last result")  # it would be the last but one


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
