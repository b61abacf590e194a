"""One deal between four people on the table page, with every call that their pages make."""

import base64
from functools import cache
from math import inf
from random import Random
from unittest import mock

from engine.computer import choose
from infra.deploy.bundle import bundle
from infra.web.files import files
from tests.bench.bench_cost import AWS_CALL_SECONDS
from tests.bench.page.timing import IN_LAMBDA, ROUND_TRIP, SECONDS, poll_interval
from tests.pages import Page, http
from tests.unpacked import ROOT

IN_LOBBY = 3
"""Seconds between one person's joining and the next's."""
AT_RESULT = 10
_TAP_TO_SIGHT = ROUND_TRIP + 2 * IN_LAMBDA
"""Beside the wait for a poll: the move's way there, the poll's way back, and both calls."""
_TAP_TO_FRAME = ROUND_TRIP + IN_LAMBDA + AWS_CALL_SECONDS
"""The move's way there, its call, the call to API Gateway, and the frame's way to the phone."""
_PUSH_TO_POLL = AWS_CALL_SECONDS + ROUND_TRIP
"""The call to API Gateway, the frame's way to the phone, and the poll's way back."""


@cache
def _bundled():
    return {name.removeprefix("bot/"): content.decode() for name, content in bundle(ROOT).items()}


def first_load():
    """Gives the bytes of the page, its words, and its script and styles as the zip has them."""
    targets = ["/app/", *(f"/app/any/{name}" for name in ("words.json?language=hi", *_bundled()))]
    with mock.patch.dict(files(), _bundled()):
        replies = [http("GET", target, {"accept-encoding": "gzip"}) for target in targets]
    assert {reply.status for reply in replies} == {200}
    return sum(
        len(base64.b64decode(reply.text) if "content-encoding" in reply.headers else reply.text.encode())
        for reply in replies
    )


class PageDeal:
    def __init__(self, room, seed, sockets=None):
        self.room, self._random, self._sockets = room, Random(seed), sockets
        self._told_at = {}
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
            assert not self._sockets or self._sockets.connect(page)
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
            while page.table["turn"] != table.version:
                self._wait(0.1)
            self._wait(next(think_seconds))
            move = choose(table.game, table.view(table.mover), "easy", str(table.version).encode())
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
        body = {"turn": table.version, "move": str(move), "id": self._random.randrange(2**48)}
        page.press({"route": "move", "body": body}, only_news=True)
        self.moves += 1
        for other in self._unseen.keys() - {page}:
            self._unseen[other].append((page.table["turn"], self.room.now))

    def _next_poll(self, page):
        if self._sockets:
            return min(self._told_at.get(page, inf), self._polled_at[page] + SECONDS["POLL_PUSHED"])
        table = page.table
        is_playing = table["phase"] == "playing"
        is_mover = is_playing and table["deal"]["mover"] == table["me"]
        return self._polled_at[page] + poll_interval(is_playing, is_mover)

    def _wait(self, seconds):
        room, until = self.room, self.room.now + seconds
        while True:
            for page, frame in self._sockets.take() if self._sockets else ():
                if "table" in frame:
                    page.table = frame["table"]
                    self._note_seen(page, _TAP_TO_FRAME)
                else:
                    self._told_at.setdefault(page, room.now + _PUSH_TO_POLL)
            at = self._next_poll(page := min(self._polled_at, key=self._next_poll))
            if at <= room.now:
                self._poll(page)
            elif room.now >= until:
                return
            else:
                room.wait(max(0, min(at, until, *(alarm.due for alarm in room.alarms[:1])) - room.now))

    def _poll(self, page):
        now = self.room.now
        self._told_at.pop(page, None)
        assert page.poll().status in (200, 304)
        self._polled_at[page] = now + self._random.uniform(0, 0.02)  # a browser's timers run a little late
        self._note_seen(page, _TAP_TO_SIGHT)

    def _note_seen(self, page, on_the_way):
        while self._unseen[page] and self._unseen[page][0][0] <= page.table["turn"]:
            self.seen_after.append(self.room.now - self._unseen[page].pop(0)[1] + on_the_way)
