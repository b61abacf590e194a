"""One deal between four people on the table page, with every call that their pages make."""

import base64
from random import Random

from engine.computer import choose
from infra.web.files import FOLDER
from tests.bench.page.timing import IN_LAMBDA, ROUND_TRIP, poll_interval
from tests.pages import Page, http

IN_LOBBY = 3
"""Seconds between one person's joining and the next's."""
AT_RESULT = 10
_TAP_TO_SIGHT = ROUND_TRIP + 2 * IN_LAMBDA
"""Beside the wait for a poll: the move's way there, the poll's way back, and both calls."""


def first_load():
    """Gives the bytes of the page, its words and all of its files, though one game needs fewer."""
    names = [path.name for path in FOLDER.iterdir() if path.name.count(".") == 1 and path.suffix != ".html"]
    targets = ["/app/", *(f"/app/any/{name}" for name in ("words.json?language=hi", *names))]
    replies = [http("GET", target, {"accept-encoding": "gzip"}) for target in targets]
    assert {reply.status for reply in replies} == {200}
    return sum(
        len(base64.b64decode(reply.text) if "content-encoding" in reply.headers else reply.text.encode())
        for reply in replies
    )


class PageDeal:
    def __init__(self, room, seed):
        self.room, self._random = room, Random(seed)
        self.moves = 0
        self.seen_after = []
        """Seconds from each move's tap until it is on each other phone."""
        self._polled_at, self._unseen = {}, {}

    def deal(self, game):
        room = self.room
        room.players[0].say(f"/{game}")
        for player in room.players:
            first_load()
            page = Page(room, player.person)
            self._unseen[page] = []
            self._poll(page)
            self._wait(IN_LOBBY)
            if page.table["me"] is None:
                page.press(page.table["actions"][0])
        host, *_ = self._unseen
        self._wait(IN_LOBBY)
        host.press(host.table["actions"][0])

    def play(self, think_seconds):
        """Each thinks from when their own page shows their turn, and then plays as `easy` would."""
        while (table := self.room.stored()).mover:
            page = next(page for page in self._unseen if page.id == table.mover.id)
            while page.table["turn"] != table.counter:
                self._wait(0.1)
            self._wait(next(think_seconds))
            move = choose(table.game, table.view(table.mover), "easy", str(table.counter).encode())
            self._make(page, move, table)

    def leave(self):
        self._wait(AT_RESULT)
        for page in self._unseen:
            page.post("away")
        self.room.wait(3600)

    def _make(self, page, move, table):
        """The dearest way: no offer is taken, each card is lifted, and a rummy hand is grouped by hand."""
        cards = [word for word in str(move).split() if word in page.table["hand"]]
        questions = [("pick", {"cards": cards[: count + 1]}) for count in range(len(cards))]
        questions += [("groups", {"groups": [page.table["hand"]]})] * (table.game.name == "ramee")
        for route, body in questions:
            assert page.post(route, **body).status == 200
        body = {"turn": table.counter, "move": str(move), "id": self._random.randrange(2**48)}
        page.press({"route": "move", "body": body}, only_news=True)
        self.moves += 1
        for other in self._unseen.keys() - {page}:
            self._unseen[other].append((page.table["turn"], self.room.now))

    def _next_poll(self, page):
        table = page.table
        is_playing = table["phase"] == "playing"
        is_mover = is_playing and table["deal"]["mover"] == table["me"]
        return self._polled_at[page] + poll_interval(is_playing, is_mover)

    def _wait(self, seconds):
        room, until = self.room, self.room.now + seconds
        while (at := self._next_poll(page := min(self._polled_at, key=self._next_poll))) < until:
            room.wait(max(0, at - room.now))
            self._poll(page)
        room.wait(until - room.now)

    def _poll(self, page):
        now = self.room.now
        assert page.poll().status in (200, 304)
        self._polled_at[page] = now + self._random.uniform(0, 0.02)  # a browser's timers run a little late
        while self._unseen[page] and self._unseen[page][0][0] <= page.table["turn"]:
            self.seen_after.append(now - self._unseen[page].pop(0)[1] + _TAP_TO_SIGHT)
