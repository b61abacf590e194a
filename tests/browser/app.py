"""The table page in a player's terms. Nothing here knows a game."""

import re
import time
from pathlib import Path

MISFITS = Path(__file__).with_name("misfits.js").read_text()
POLL = re.compile(r"/api/table/[\w-]+(\?|$)")
STEADY = '[aria-disabled="false"]'
MY_TURN = f'main:not([aria-busy="true"]) .my-turn :is(.offers:not([inert]), .controls) {STEADY}'
HURRY_MS = 1500
PATIENCE = 30


class App:
    """`root` is the page, or the frame that holds it. Its browser's clock must be installed."""

    def __init__(self, root, page):
        self.page, self.find = page, root.locator
        self.cards = self.find(".hand > .card")
        self.lifted = self.find('.hand > [aria-pressed="true"]')
        self.offers = self.find(f".offers:not([inert]) {STEADY}")
        self.my_turn = self.find(f"{MY_TURN}:not(:has-text('Pass for me'))")
        self.result = self.find(".result")
        self.sheet = self.find("#backdrop:not([hidden]) #sheet")

    def button(self, name):
        return self.find("body").get_by_role("button", name=name)

    def hand(self):
        return self.cards.evaluate_all("(cards) => cards.map((card) => card.dataset.card)")

    def hurry(self):
        """Put the clock forward, in place of waiting for polls and for moves to be played out."""
        self.page.clock.run_for(HURRY_MS)

    def wait_for(self, target):
        give_up = time.monotonic() + PATIENCE
        while time.monotonic() < give_up:
            if target.count():
                return target.first
            self.hurry()
        raise AssertionError(f"never came: {target}")

    def when_ready(self, target):
        return self.wait_for(target.and_(self.find(':not([aria-disabled="true"])')))

    def tap(self, target):
        self.when_ready(target).click()
        self.wait_for(self.find('main:not([aria-busy="true"])'))

    def move(self):
        """Make the recommended move, or else the first."""
        self.wait_for(self.my_turn)
        best = self.my_turn.and_(self.find(".best"))
        self.tap(best if best.count() else self.my_turn)

    def lift(self, place):
        """By its corner, which is all that shows of most cards."""
        self.cards.nth(place).click(position={"x": 12, "y": 16})

    def misfits(self):
        return self.find("html").evaluate(MISFITS)

    def expect_to_fit(self):
        assert self.misfits() == []
