"""Sockets that drop, and whose frames are lost, doubled and late; and what a page does about that."""

from collections import Counter
from typing import NamedTuple

from greenlet import getcurrent

from tests.bench.page.timing import SECONDS
from tests.faults.phones import PageRequest
from tests.pages import Page, Sockets

LOOKS_EVERY = SECONDS["POLL_PUSHED"]


class Look(NamedTuple):
    """A page's timer. It polls, and opens a socket if it has none."""

    page: Page


class Frame(NamedTuple):
    """One that holds the table, on its way."""

    page: Page
    table: dict


class HazardousSockets(Sockets):
    def __init__(self, simulation):
        super().__init__()
        self._sim, self._looking = simulation, set()
        self._told_of, self._turn_seen = Counter(), Counter()
        self.frames = 0

    def send(self, frames):
        sim = self._sim
        for socket, frame in frames.items():
            if (page := self.open.get(socket)) and "changed" in frame:
                try:
                    sim.watchman.read_reply(page.id, frame, getcurrent().might_show[page.id])
                except AssertionError as leak:
                    sim.ledger.problems.append(f"a card leaked: {leak}")
            if page and (not sim.phones.is_open(page) or self._strikes()):
                self.close(socket)  # which the page may not notice
        return sim.hazards.around(lambda: Sockets.send(self, frames))

    def _strikes(self):
        return self._sim.hazards.strikes()

    def arrive(self, page, frame):
        if not self._strikes():
            self.frames += 1
            page.socket = frame.get("socket", page.socket)
            self._told_of[page] += "table" not in frame
            self._sim.post(
                Frame(page, frame["table"]) if "table" in frame else PageRequest(page), self._sim.room.now
            )

    def show(self, page, table):
        if table["turn"] > self._turn_seen[page]:
            page.table, self._turn_seen[page] = table, table["turn"]

    def start_timers(self):
        for page in self._sim.phones.open.values():
            if page not in self._looking:
                self._looking.add(page)
                self._sim.schedule(Look(page), self._sim.room.now)

    def look(self, page):
        if self._sim.phones.is_open(page):
            self._sim.schedule(Look(page), self._sim.room.now + LOOKS_EVERY)
            self._sim.post(PageRequest(page, is_timed=True), self._sim.room.now)
            if not page.socket:
                self.connect(page)

    def note_table(self, request, turn):
        """A page that learns of a move by its timer alone gives its socket up."""
        page = request.page
        if request.is_timed and turn > self._turn_seen[page] and not self._told_of[page]:
            self.close(page.socket)
            page.socket = ""
        self._told_of[page], self._turn_seen[page] = 0, max(turn, self._turn_seen[page])

    def check_pages(self, run_for):
        """With no faults, a page whose socket stands is never a second behind, and no page for long."""
        room, behind = self._sim.room, Counter()
        for _ in range(int(3 * LOOKS_EVERY)):
            turn, known = room.stored().version, room.item().page.sockets
            listening = [page for socket, page in self.open.items() if socket in known]
            run_for(1)
            for page in self._sim.phones.open.values():
                behind[page] = (behind[page] + 1) * (self._turn_seen[page] < turn)
                assert behind[page] <= (1 if page in listening else LOOKS_EVERY + 2), "a page stays stale"
