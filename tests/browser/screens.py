"""Every screen of every game, as the bot sends it, to be shown at each size of phone.

`python -m tests.browser.screens FOLDER` saves a picture of each, and prints what does not fit.
"""

import re
import sys
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import httpx

from bot.page.reactions import EMOJI
from tests.browser.app import POLL, App
from tests.browser.chromium import launched
from tests.infra.sandbox import command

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


def open_own_table(sandbox_url, number=0):
    """Gives the address of a person's own table, with no game on."""
    with httpx.Client(base_url=sandbox_url, trust_env=False, timeout=30) as phones:
        person = phones.get("/state").json()["people"][number]
        chat = {"person": person["id"], "chat": "private"}
        for text in ("/house", "/end"):  # /end alone would leave a finished match's result up
            phones.post("/act", json=chat | {"do": "say", "text": text})
            last = phones.get("/state").json()["people"][number]["chats"]["private"]["messages"][-1]
            for key in (key for row in last["buttons"] for key in row if key.get("style") == "danger"):
                tap = {"do": "tap", "message": last["serial"], "data": key["callback_data"]}
                phones.post("/act", json=chat | tap)
        return phones.post("/open", json=chat | {"button": person["menuButton"]}).json()["answer"]["url"]


class Player:
    """Plays through the page's API, with no browser."""

    def __init__(self, address):
        url = urlsplit(address)
        headers = {"authorization": f"tma {parse_qs(url.fragment)['tgWebAppData'][0]}"}
        self._api = httpx.Client(
            base_url=f"http://{url.netloc}/api", headers=headers, trust_env=False, timeout=30
        )
        self._path = f"/table/{self._api.get('/table').json()['key']}"
        self.look()

    def look(self):
        self.table = self._api.get(self._path).json()

    def press(self, actions, label=""):
        action = next(action for action in actions if label in action["label"])
        self.table = (
            self._api.post(f"{self._path}/{action['route']}", json=action["body"]).raise_for_status().json()
        )

    def set_up(self, game, seats, preset=None):
        self.press(self.table["actions"] + self.table["menu"], "Choose rules and computers")
        for line, label in enumerate(filter(None, [game, preset])):
            self.press(self.table["lobby"]["games"][line]["options"], label)
        while (missing := seats - len(self.table["seats"])) != 0:
            self.press(self.table["lobby"]["computers"], "Add" if missing > 0 else "Remove")

    def end(self):
        self.look()
        if any("End" in action["label"] for action in self.table["menu"]):
            self.press(self.table["menu"], "End")

    def turns(self, most):
        """Yields the table at each of this person's moves, and at the result if it comes."""
        while most and not self.table["result"]:
            deal = self.table["deal"]
            if (
                moves := deal["mover"] == self.table["me"]
                and deal["choice"]["offers"] + deal["choice"]["controls"]
            ):
                yield self.table
                self.press([move for move in moves if move.get("style") == "best"] or moves)
                most -= 1
            else:
                self.look()
        if self.table["result"]:
            yield self.table


def tables_of(address, setup, moves):
    player = Player(address)
    if setup in LESSONS:
        yield player.table
        player.press([action for action in player.table["menu"] if action["body"].get("game") == setup])
    else:
        player.set_up(*SETUPS[setup])
        yield player.table
        player.press(player.table["actions"], "Deal")
    yield from player.turns(moves)
    player.end()


def among_people(table):
    """With long names and a clock, which a game against computers lacks."""
    seats = [seat | {"name": name} for seat, name in zip(table["seats"], NAMES, strict=False)]
    deal = table["deal"] and table["deal"] | {"clock": {"deadline": table["now"] + 600, "length": 600}}
    return table | {"seats": seats, "deal": deal, "reactions": table["reactions"] | {"offered": EMOJI}}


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


def main(folder, pattern=""):
    with command.thirteen("sandbox", "--port", "0", is_seeded=True) as process, launched() as browser:
        sandbox_url, page = command.announced_url(process), browser.new_page(reduced_motion="reduce")
        for setup in filter(re.compile(pattern).search, [*SETUPS, *LESSONS]):
            address = open_own_table(sandbox_url)
            tables = list(tables_of(address, setup, moves=300))
            for number in sorted({*range(5), len(tables) // 2, len(tables) - 1} & {*range(len(tables))}):
                app = show(page, address, among_people(tables[number]))
                for name, size in SIZES.items():
                    resize(page, size)
                    page.screenshot(path=Path(folder, f"{setup}-{name}-{number:03}.png"))
                    for misfit in app.misfits():
                        print(setup, name, number, misfit)


if __name__ == "__main__":
    main(*sys.argv[1:])
