"""Every screen of every game, as the bot sends it, to be shown at each size of phone.

`python -m tests.browser.screens FOLDER` saves a picture of each, and prints what does not fit.
"""

import json
import re
import sys
from pathlib import Path

from bot.page.reactions import EMOJI
from bot.table.names import tidy
from tests.browser.app import POLL, App
from tests.browser.chromium import launched
from tests.browser.players import Player, open_usual_table
from tests.browser.sandboxes import running_sandbox

SIZES = {"small": (320, 492), "upright": (390, 700), "sideways": (667, 331), "wide": (844, 390)}
NAMES = ["An", *(f"Nguyễn Thị Phương {name}" for name in ("Thảo", "Linh")), "Dev", "Lakshminarayanan"]
NAMES += ["Chi", "Priya", "Minh Khai"]
SETUPS = {
    "thirteen-8": ("Thirteen", 8),
    "thirteen-4": ("Thirteen", 4),
    "ramee-8": ("Ramee", 8, "Ramee"),
    "points-2": ("Ramee", 2, "points"),
    "twentyone-6": ("Ramee", 6, "21 cards"),
    "house-6": ("House", 6),
    "house-4": ("House", 4),
}
LESSONS = ("thirteen", "ramee", "house")


def tables_of(address, setup, moves):
    player = Player(address)
    if setup in LESSONS:
        yield player.table
        player.press([action for action in player.table["menu"] if action["body"].get("game") == setup])
    else:
        player.set_up(*SETUPS[setup])
        yield player.table
        player.deal()
    yield from player.turns(moves)


def among_people(table):
    """With long names and a clock, which a game against computers lacks."""
    names = {seat["name"]: tidy(name) for seat, name in zip(table["seats"], NAMES, strict=False)}
    text = json.dumps(table, ensure_ascii=False)
    table = json.loads(re.sub(r"(?:🤖\W)?(\w+)", lambda found: names.get(found[1], found[0]), text))
    deal = table["deal"] and table["deal"] | {"clock": {"deadline": table["now"] + 600, "length": 600}}
    return table | {"deal": deal, "reactions": table["reactions"] | {"offered": EMOJI}}


def show(page, address, table):
    page.unroute(POLL)
    page.route(POLL, lambda route: route.fulfill(json=table))
    page.goto("about:blank")
    page.goto(address)
    page.locator(".my-turn, .result, .lobby, .idle").wait_for()
    return App(page, page)


def resize(page, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def save_pictures(page, address, setup, folder):
    tables = list(tables_of(address, setup, moves=300))
    for number in sorted({*range(5), len(tables) // 2, len(tables) - 1} & {*range(len(tables))}):
        app = show(page, address, among_people(tables[number]))
        for name, size in SIZES.items():
            resize(page, size)
            page.screenshot(path=Path(folder, f"{setup}-{name}-{number:03}.png"))
            for misfit in app.misfits():
                print(setup, name, number, misfit)


def main(folder, pattern=""):
    with launched() as browser:
        page = browser.new_page(reduced_motion="reduce")
        for setup in filter(re.compile(pattern).search, [*SETUPS, *LESSONS]):
            with running_sandbox() as sandbox_url:
                save_pictures(page, open_usual_table(sandbox_url), setup, folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
