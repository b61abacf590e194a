import pytest
from playwright.sync_api import expect

from infra.sandbox.markup import parse_html
from tests.browser.chat_moves import CARD, NO_INSTANT_WINS

pytestmark = pytest.mark.slow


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
    an.screen.get_by_role("textbox").fill("/")
    an.click(an.screen.get_by_role("button", name="/help"))
    expect(an.messages.last).to_contain_text("/thirteen")
    expect(an.messages.last.get_by_text("Card games for your group chat")).to_be_in_viewport()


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


def test_the_theme_outlasts_a_reload(sandbox):
    page = sandbox.page
    for theme in "dark", "light":
        page.get_by_role("button", name="light and dark").click()
        page.reload()
        expect(page.locator("html")).to_have_css("color-scheme", theme)


def test_the_header_fits_a_narrow_phone(sandbox):
    page = sandbox.page
    page.set_viewport_size({"width": 360, "height": 740})
    for name in "Dev", "Esha", "Farah", "Giang", "Hari":
        if name != "Dev":
            page.get_by_role("button", name="Add person").click()
        expect(page.get_by_role("button", name=name)).to_be_visible()
        for part in page.locator(".masthead :is(h1, li, button):visible").all():
            expect(part).to_be_in_viewport(ratio=1)
        assert page.locator(".masthead").bounding_box()["height"] < 130


@pytest.fixture
def show(sandbox):
    """Makes the bot's greeting on An's phone this HTML and these rows of buttons, as an edit would."""
    page = sandbox.page
    [an] = sandbox.phones("An")
    expect(an.messages).to_have_count(1)
    state = page.evaluate("fetch('state').then((response) => response.json())")
    message = state["people"][0]["chats"]["group"]["messages"][0]
    page.route("**/state?*", lambda route: route.fulfill(json=state))

    def show(html, *rows, **fields):
        state["revision"] += 1
        generation = f"Edition {state['revision']}"
        text, entities = parse_html(f"{generation}\n{html}")
        buttons = [[{"text": label, "callback_data": generation} for label in row.split("|")] for row in rows]
        message.update(text=text, entities=entities, buttons=buttons, **fields)
        expect(an.messages).to_contain_text(generation)
        return an.messages

    return show


def test_an_edit_leaves_the_focus_on_its_button_or_else_the_nearest(show):
    for rows, focused in (
        (["Play 4♠", "3♠|✓4♠|5♠", "Clear|Pass"], "✓4♠"),
        (["4♠|5♠"], "4♠"),
        (["Play 4♠", "6♠|7♠|8♠", "Pass"], "7♠"),
        (["My hand"], "My hand"),
    ):
        show("Your turn", "Play 3♠", "3♠|4♠|5♠", "Pass").get_by_role("button", name="4♠").focus()
        expect(show("Your turn", *rows).get_by_role("button", name=focused, exact=True)).to_be_focused()


def test_the_focus_stays_on_a_link_and_never_drops_out_of_the_chat(sandbox, show):
    [an] = sandbox.phones("An")
    show("/rules or /help").get_by_role("link", name="/help").focus()
    expect(show("/help or /rules", "Join").get_by_role("link", name="/help")).to_be_focused()
    an.keys("Join").focus()
    expect(show("Over")).to_be_focused()
    show("Posted anew", serial=1000)
    expect(an.chat).to_be_focused()
    an.screen.get_by_role("textbox").focus()
    show("Edited while typing", "Join")
    expect(an.screen.get_by_role("textbox")).to_be_focused()


def lines_shown(quotation):
    return quotation.evaluate(
        "(node) => Math.floor(node.clientHeight / parseFloat(getComputedStyle(node).lineHeight))"
    )


def test_an_expandable_quotation_is_folded_to_three_lines_until_it_is_opened(sandbox, show):
    html = "<blockquote expandable>1\n2\n3\n4\n5\n6</blockquote>"
    quotation = show(html).locator("blockquote")
    mark = quotation.get_by_role("button")
    assert lines_shown(quotation) == 3
    quotation.click()
    assert lines_shown(quotation) == 6
    mark.focus()
    show(f"<b>An edit</b>\n{html}")
    assert lines_shown(quotation) == 6
    expect(mark).to_have_attribute("aria-expanded", "true")
    for key, lines in ("Enter", 3), ("Space", 6):
        sandbox.page.keyboard.press(key)
        assert lines_shown(quotation) == lines


def test_a_quotation_of_three_lines_has_nothing_to_fold(show):
    quotation = show("<blockquote expandable>1\n2\n3</blockquote>").locator("blockquote")
    expect(quotation.get_by_role("button")).to_be_hidden()
    assert lines_shown(quotation) == 3


def test_the_pinned_bar_shows_the_table_while_a_deal_is_on(sandbox):
    sandbox.page.get_by_role("button", name="Let the bot pin").click()
    an, binh = sandbox.seat("/thirteen", ("An", "Binh"), NO_INSTANT_WINS)
    bar = binh.screen.get_by_role("button", name="Pinned message")
    expect(bar).to_contain_text("Thirteen")
    expect(binh.chat.locator(".service")).to_have_count(0)
    an.say("/end")
    an.screen.get_by_role("button", name="End the game").click()
    expect(bar).to_be_hidden()
