"""The table page on small phones, upright and sideways, and in old browsers."""

import re
from itertools import islice

import pytest
from playwright.sync_api import expect

from infra.web.files import files
from tests.browser.screens import SIZES, among_people, resize, show, tables_of

pytestmark = pytest.mark.slow

TOO_NEW = r"[\s{;](translate|rotate|scale|container-type|mask):|:has\(|color-mix|@container|\dcq[hw]|<dialog"
"""What iOS 15 or WebView 90 lacks and esbuild cannot lower. `tsc` holds the scripts to ES2021."""


@pytest.mark.parametrize("setup", ["thirteen-8", "ramee-8", "twentyone-6", "house-6", "ramee"])
def test_all_that_a_move_needs_is_in_sight_at_every_size(page, address, setup):
    for table in islice(list(tables_of(address, setup, moves=2)), 1, None):
        app = show(page, address, among_people(table))
        for size in SIZES.values():
            resize(page, size)
            assert app.misfits() == [], size
            for part in (".board", ".hand", ".offers", ".time", ".bar") * (not table["result"]):
                expect(app.find(part)).to_be_in_viewport(ratio=0.99)


def test_names_that_start_alike_show_their_ends(page, address):
    _lobby, table, *_ = tables_of(address, "ramee-8", moves=1)
    app = show(page, address, among_people(table))
    for size in SIZES.values():
        resize(page, size)
        for end in ("Thảo", "Linh"):
            shown = app.find(".seats .name").get_by_text(end, exact=True)
            assert shown.evaluate("(end) => end.scrollWidth <= end.parentElement.clientWidth")


def test_the_seats_do_not_flicker_between_a_ring_and_a_row(page, address):
    """The arena's height chooses between them, so the choice must not change that height."""
    _lobby, table, *_ = tables_of(address, "points-2", moves=1)
    arena = show(page, address, table).find(".arena")
    heights = """(arena) => [true, false].map((isCramped) => {
      arena.classList.toggle("cramped", isCramped);
      return arena.clientHeight;
    })"""
    for size in SIZES.values():
        resize(page, size)
        in_a_row, in_a_ring = arena.evaluate(heights)
        assert in_a_row == in_a_ring


def test_nothing_is_used_that_the_oldest_engines_lack():
    styles = [text for name, text in files().items() if name.endswith((".css", ".html"))]
    assert [found[0] for text in styles for found in re.finditer(TOO_NEW, text)] == []


def test_an_older_engine_is_told_to_play_in_the_chat(page, address):
    page.add_init_script("CSS.supports = () => false")
    page.goto(address)
    expect(page.locator("body")).to_have_text(re.compile("too old.*play in the chat"))
