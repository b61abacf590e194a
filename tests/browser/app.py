"""The table page in a player's terms. Nothing here knows a game."""

import time

from playwright.sync_api import expect

STEADY = '[aria-disabled="false"]'
MOVES = f":is(.offers:not([inert]), .controls) {STEADY}:not(:has-text('Pass for me'))"
HURRY_MS = 1500
PATIENCE = 30


class App:
    """`root` is the page, or the frame that holds it. Its browser's clock must be installed."""

    def __init__(self, root, page):
        self.page, self.find = page, root.locator
        self.cards = self.find(".hand > .card")
        self.lifted = self.find('.hand > [aria-pressed="true"]')
        self.offers = self.find(f".offers:not([inert]) {STEADY}")
        self.my_turn = self.find(f'main:not([aria-busy="true"]) .my-turn {MOVES}')
        self.result = self.find(".result")
        self.sheet = self.find("dialog[open]")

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

    def expect_to_fit(self):
        """Nothing scrolls sideways, and a finger can land on every card and button of the table."""
        assert self.find("html").evaluate(_MISFITS) == []
        expect(self.find("html")).to_have_js_property("clientWidth", 360)


_MISFITS = """(html) => {
  const scrolling = [html, ...html.querySelectorAll(".sheet-body, .panel, .scores, .games, .offers, .bar")]
    .filter((element) => element.scrollWidth > element.clientWidth);
  const outside = [...html.querySelectorAll("button, .seat, .card")].filter((element) => {
    const box = element.getBoundingClientRect();
    return box.left < 0 || box.right > innerWidth;
  });
  const covered = [...html.querySelectorAll(".hand > .card")].filter((card) => {
    const [x, y] = ["--x", "--y"].map((name) => parseFloat(card.style.getPropertyValue(name)));
    const hand = card.parentElement.getBoundingClientRect();
    const hits = (dx, dy) => card.contains(document.elementFromPoint(hand.x + x + dx, hand.y + y + dy));
    return !(hits(5, 8) && hits(19, 8) && hits(5, 26) && hits(19, 26));
  });
  return [...scrolling, ...outside, ...covered].map((element) => element.cloneNode().outerHTML);
}"""
