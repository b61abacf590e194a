from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def start_with_five(sandbox, command):
    """Join leads each newcomer to their private chat, and the opener comes back to tap Start."""
    sandbox.page.get_by_role("button", name="Add person").click()
    an, *_others = phones = sandbox.phones("An", "Binh", "Chi", "Dev", "Esha")
    an.say(command)
    for phone in phones:
        phone.tap("Join")
        expect(phone.messages.last).to_contain_text("You are in")
    an.switch_chat()
    an.tap("Start")
    an.switch_chat()
    return phones


def test_five_phones_are_called_to_their_tables_and_see_the_standings_on_the_page(sandbox):
    phones = start_with_five(sandbox, "/tournament rummy")
    for phone in phones:
        expect(phone.messages.filter(has_text="Round 1 of 3").last).to_be_visible()
    app = phones[1].open_app()
    app.get_by_role("button", name="Menu").click()
    app.get_by_role("button", name="Standings").click()
    expect(app.locator("#sheet")).to_contain_text("5. Esha · 0 pts")

    # Once they have no seat there, the page goes to whichever table the bot names for them.
    other = next(key for phone in phones[2:] if (key := _key_of(phone)) not in phones[1].app_frame().url)
    standings = {"text": [], "key": other, "isOn": True}
    sandbox.page.route("**/standings", lambda route: route.fulfill(json=standings))
    app.get_by_role("button", name="Close").click()
    app.get_by_role("button", name="Menu").click()
    for _step in ("ask", "agree"):
        app.locator('#sheet [aria-disabled="false"]', has_text="Leave").click()
    phones[1].app_frame().wait_for_url(lambda url: other in url)
    expect(app.locator("#header")).to_contain_text("Round 1 of 3")


def _key_of(phone):
    phone.open_app()
    key = parse_qs(urlsplit(phone.app_frame().url).query)["startapp"][0]
    phone.close_app()
    return key
