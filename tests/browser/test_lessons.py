"""Each lesson is finished by doing what its last sentence says, in the chat and on the page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.app import App

pytestmark = pytest.mark.slow

LESSONS = {"Thirteen": 7, "Ramee": 6, "House Thirteen": 9}
CARD = re.compile("(?:10|[2-9JQKA])[♠♣♦♥]")
LABELS = {"Roll": "🎲 Roll", "Hand": "😈 to", "Draw": "Draw|Face-down"}
"""For the orders whose button may not start with their own first word."""


def button_asked_for(text):
    """The pattern of a label that does what the text's last sentence says."""
    order = re.split(r"(?<=[.!]) ", text.replace("\ufe0e", "").replace("\ufe0f", "").strip())[-1]
    verb = order.split()[0].rstrip(",.")
    return re.compile(f"^({LABELS.get(verb, verb)}).*{'.*'.join(CARD.findall(order))}")


def test_each_lesson_in_the_chat(sandbox):
    [an] = sandbox.phones("An")
    an.switch_chat()
    for place, (game, steps) in enumerate(LESSONS.items()):
        an.say("/start")
        an.click(an.messages.last.locator(".key", has_text="Teach me").nth(place))
        for step in range(1, steps + 1):
            expect(an.messages.last).to_contain_text(f"Step {step} of {steps}")
            said = an.messages.last.locator(".text").inner_text().split("\n")[-1]
            an.click(an.messages.last.locator(".key", has_text=button_asked_for(said)))
        expect(an.messages.last).to_contain_text("An wins")
        expect(an.keys(f"Play {game} now")).to_be_visible()


def test_each_lesson_on_the_page(sandbox):
    sandbox.page.clock.install()
    [an] = sandbox.phones("An")
    app = App(an.open_app_from_menu(), sandbox.page)
    app.wait_for(app.find(".games .game"))
    app.expect_to_fit()
    for place, (game, steps) in enumerate(LESSONS.items()):
        if place:
            app.button("Menu").click()
        app.tap(app.button(f"Teach me {game}"))
        for step in range(1, steps + 1):
            app.wait_for(app.find(".prompt", has_text=f"Step {step} of {steps}"))
            app.expect_to_fit()
            assert "I pass for you" not in app.find(".hand-notes").inner_text()
            asked = button_asked_for(app.find(".advice").inner_text())
            app.tap(app.find(".offers").get_by_role("button", name=asked))
        expect(app.wait_for(app.result)).to_contain_text("An wins")
    app.tap(app.button("Play House Thirteen now"))
    app.button("Menu").click()
    expect(app.sheet).not_to_contain_text("Leave the lesson")
