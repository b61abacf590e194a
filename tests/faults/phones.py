"""People on the table page, who listen or poll, move, try again as the page does, and go back to the chat."""

import json
from dataclasses import dataclass

from bot.table.state import Phase
from tests.pages import Page

CHANGES_OVER = 0.04
CLOSED_AFTER_A_FAILURE = 0.3
_WAYS_ON = ("join", "deal", "next-deal", "attend", "resume")


@dataclass(eq=False)
class PageRequest:
    """Every copy of it, and every retry, carries the same id."""

    page: Page
    route: str = ""
    """Empty for a poll."""
    body: dict | None = None
    is_answered: bool = False
    is_timed: bool = False
    """A poll that no frame asked for."""

    def send(self):
        if not self.route:
            return self.page.poll()
        return self.page.call("POST", f"/{self.route}", json.dumps(self.body))


class Phones:
    def __init__(self, room, random, share, has_sockets):
        """`share` is the chance that somebody who chooses a screen chooses the page."""
        self.room, self.random, self.share = room, random, share
        self.has_sockets, self.open = has_sockets, {}
        """The pages that are open, by person."""
        self._have_chosen = set()

    def change_over(self):
        """Gives the requests that it takes. Half of those who leave the page do not say so."""
        chat = self.room.chat_state()
        for player in self.room.players if self.share and chat and chat.page_key.secret else ():
            if player.id in self._have_chosen and self.random.random() > CHANGES_OVER:
                continue
            self._have_chosen.add(player.id)
            if (page := self.open.pop(player.id, None)) and self.random.random() < 0.5:
                yield PageRequest(page, "away", {"socket": page.socket})
            if self.random.random() < self.share:
                self.open[player.id] = Page(self.room, player.person)

    def polls(self):
        """Fewer than the page makes, since most would find nothing new."""
        table = self.room.stored()
        for page in () if self.has_sockets else self.open.values():
            is_awaited = table.mover and table.mover.id == page.id and not _is_current(page, table)
            if is_awaited or self.random.random() < 0.25:
                yield PageRequest(page)

    def next_act(self, player):
        """By what their page shows, which may be out of date."""
        page, table = self.open[player.id], self.room.stored()
        if not (shown := page.table):
            return None
        if ways_on := [each for each in shown["actions"] if each["route"] in _WAYS_ON]:
            route, body = ways_on[0]["route"], ways_on[0]["body"]
            is_early = table.phase is Phase.LOBBY and len(table.people) < len(self.room.players)
            if route == "deal" and is_early and self.random.random() < 0.8:
                return None
        elif shown["hand"] and (not shown["moves"] or self.random.random() < 0.05):
            route, body = "pick", {"cards": [self.random.choice(shown["hand"])]}
        elif shown["moves"]:
            move = str(player.easy_move()) if _is_current(page, table) else shown["moves"][0]
            route, body = "move", {"turn": shown["turn"], "move": move}
        else:
            return None
        return PageRequest(page, route, body | {"id": self.random.randrange(1, 2**48), "socket": page.socket})

    def tries_again(self, request):
        """After a failure. Somebody who has just moved may well have put their phone away."""
        page = request.page
        if not self.is_open(page) or request.is_answered or request.route == "away":
            return False
        if not request.route:
            return self.has_sockets
        if self.random.random() < CLOSED_AFTER_A_FAILURE:
            del self.open[page.id]
            self._have_chosen.remove(page.id)
        return page.id in self.open

    def is_open(self, page):
        return self.open.get(page.id) is page

    def close(self):
        self.open.clear()
        self._have_chosen.clear()


def _is_current(page, table):
    return bool(page.table) and page.table["turn"] == table.version
