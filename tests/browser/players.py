"""Sets a table up and plays at it through the sandbox's API, which is far quicker than clicking."""

from itertools import cycle
from urllib.parse import parse_qs, urlsplit

import httpx


def _client(url, **options):
    """It has no use for certificates, which are slow to load."""
    return httpx.Client(base_url=url, verify=False, trust_env=False, timeout=30, **options)


def open_usual_table(sandbox_url, number=0):
    """Gives the address that a person's menu button opens."""
    with _client(sandbox_url) as phones:
        person = phones.get("/state").json()["people"][number]
        opening = {"person": person["id"], "chat": "private", "button": person["menuButton"]}
        return phones.post("/open", json=opening).json()["answer"]["url"]


class Player:
    """Plays through the page's API, with no browser."""

    def __init__(self, address):
        url = urlsplit(address)
        headers = {"authorization": f"tma {parse_qs(url.fragment)['tgWebAppData'][0]}"}
        self._api = _client(f"http://{url.netloc}/api", headers=headers)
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

    def deal(self):
        self.press(self.table["actions"], "Deal")

    @property
    def moves(self):
        deal = self.table["deal"]
        is_to_move = deal["mover"] == self.table["me"]
        return deal["choice"]["offers"] + deal["choice"]["controls"] if is_to_move else []

    def move(self):
        self.press([move for move in self.moves if move.get("style") == "best"] or self.moves)

    def leave_page(self):
        self._api.post(f"{self._path}/away").raise_for_status()

    def turns(self, most):
        """Yields the table at each of this person's moves, and at the result if it comes."""
        while most and not self.table["result"]:
            if self.moves:
                yield self.table
                self.move()
                most -= 1
            else:
                self.look()
        if self.table["result"]:
            yield self.table


def play_out(sandbox_url, people):
    """Finish the deal at which the first few people sit."""
    players = [Player(open_usual_table(sandbox_url, number)) for number in range(people)]
    for player in cycle(players):
        player.look()
        while player.moves:
            player.move()
        if player.table["result"]:
            break
    for player in players[1:]:
        player.leave_page()
