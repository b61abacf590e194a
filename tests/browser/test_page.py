from playwright.sync_api import expect

from tests.browser.test_thirteen import CARD, NO_INSTANT_WINS


def test_a_newcomer_finds_the_lobby_the_menu_and_the_private_chat(sandbox):
    an, binh = sandbox.phones("An", "Binh")
    invitation = an.screen.get_by_role("button", name="Start here")
    an.click(invitation)
    expect(invitation).to_be_hidden()
    binh.tap("Join")
    binh.tap("Join")
    expect(binh.toast.or_(binh.alert)).to_be_visible()
    for label in (*NO_INSTANT_WINS, "Deal"):
        an.tap(label)

    an.tap("In private chat")
    an.expect_chat("Thirteen")
    expect(an.keys(CARD)).to_have_count(13)
    binh.say("hello")
    expect(an.screen.locator(".badge")).to_have_text("1")
    an.switch_chat()
    expect(an.messages.last).to_contain_text("hello")

    an.tap("Peek")
    expect(an.alert).to_be_visible()
    an.alert.get_by_role("button").click()
    an.screen.get_by_role("button", name="Commands").click()
    an.click(an.screen.get_by_role("button", name="/help"))
    expect(an.messages.last.get_by_role("link", name="/thirteen").first).to_be_in_viewport()


def test_text_stays_text_and_a_press_survives_new_messages(sandbox):
    page = sandbox.page
    an, binh = sandbox.phones("An", "Binh")
    markup = "<img src=x> <b>&amp;</b>"
    an.say(markup)
    expect(binh.messages.last.locator(".text")).to_have_text(markup)

    an.click(an.chat.get_by_role("link", name="/thirteen").first)
    binh.keys("Join").hover()
    page.mouse.down()
    # The keyboard still works while the mouse is held, and this message would push the button away.
    an.screen.get_by_role("textbox").fill("wait for me")
    with page.expect_response("**/act"):
        page.keyboard.press("Enter")
    page.wait_for_function("() => document.body.ariaBusy !== 'true'")
    page.mouse.up()
    expect(an.chat).to_contain_text("2. Binh")

    page.get_by_role("button", name="Add person").click()
    [esha] = sandbox.phones("Esha")
    expect(esha.keys("Join")).to_be_visible()
    page.get_by_role("button", name="Esha").click()
    expect(esha.screen).to_be_hidden()
