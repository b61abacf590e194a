"""One person's table page, as calls to the real handler."""

import itertools
import json
from base64 import b64encode
from hashlib import blake2s
from types import SimpleNamespace
from unittest import mock
from urllib.parse import parse_qs, urlsplit

import handler

APP_URL = "https://table.example"
WITH_PAGE = {"APP_URL": APP_URL}
SOCKET_URL = "ws://127.0.0.1:9/socket"
WITH_SOCKETS = WITH_PAGE | {"SOCKET_URL": SOCKET_URL}


def http(method, target, headers=None, body=""):
    path, _, query = target.partition("?")
    event = {"requestContext": {"http": {"method": method}}, "rawPath": path, "rawQueryString": query}
    reply = handler.webhook({**event, "headers": headers or {}, "body": body}, None)
    is_json = "json" in reply["headers"]["content-type"] and not reply.get("isBase64Encoded")
    return SimpleNamespace(
        status=reply["statusCode"],
        headers=reply["headers"],
        text=reply["body"],
        json=json.loads(reply["body"]) if is_json else None,
    )


def send_frame(socket, frame):
    return handler.webhook({"requestContext": {"connectionId": socket}, "body": frame}, None)["statusCode"]


class Sockets:
    """Stands in for API Gateway, with a page at the other end of each socket."""

    def __init__(self):
        self.open, self._frames, self._numbers = {}, [], itertools.count()

    def in_use(self):
        return mock.patch("infra.wiring._sockets", lambda settings: self)

    def connect(self, page):
        """Gives whether the bot accepted it."""
        # As long and as random as API Gateway's, since the table stores it.
        socket = b64encode(blake2s(str(next(self._numbers)).encode(), digest_size=11).digest()).decode()
        self.open[socket] = page
        send_frame(socket, json.dumps({"initData": page.init_data, "key": page.key}))
        return page.socket == socket

    def send(self, frames):
        unreached = [socket for socket in frames if socket not in self.open]
        for socket, frame in frames.items():
            if page := self.open.get(socket):
                self.arrive(page, json.loads(frame))
        return lambda seconds: unreached

    def arrive(self, page, frame):
        page.socket = frame.get("socket", page.socket)
        self._frames.append((page, frame))

    def close(self, socket):
        self.open.pop(socket, None)

    def take(self):
        """Each page and frame since the last call."""
        frames, self._frames = self._frames, []
        return frames


def key_on(message):
    """The key in a message's Open table button."""
    (button,) = [button for row in message.buttons for button in row if button["text"] == "Open table"]
    query = parse_qs(urlsplit(button.get("url") or button["web_app"]["url"]).query)
    return (query.get("startapp") or query["start"])[0]


class Page:
    def __init__(self, room, person, key=None):
        self.room, self.id, self.key = room, person.id, key or str(room.chat_state().page_key)
        self.init_data, self.socket = room.telegram.init_data(person), ""
        self.headers = {"authorization": f"tma {self.init_data}"}
        self.table = self._tag = None
        """As last seen."""

    def call(self, method, route="", body="", **headers):
        reply = http(method, f"/api/table/{self.key}{route}", self.headers | headers, body)
        for check in self.room.after_each:
            check()
        for check in self.room.after_each_reply:
            check(self.id, reply.text)
        return reply

    @property
    def _seen(self):
        deal = self.table and self.table["deal"]
        return f"?deal={deal['id']}&events={deal['eventCount']}" if deal else ""

    def poll(self):
        """As the page does: it asks only for what is new. Gives the reply."""
        reply = self.call("GET", self._seen, **{"if-none-match": self._tag or ""})
        if reply.status == 200:
            self.table, self._tag = reply.json, reply.headers["etag"]
        return reply

    def look(self):
        reply = self.call("GET")
        assert reply.status == 200, reply
        self.table = reply.json
        return self.table

    def post(self, route, **body):
        return self.call("POST", f"/{route}", json.dumps({"socket": self.socket} | body))

    def press(self, action, only_news=False):
        reply = self.post(action["route"] + self._seen * only_news, **action["body"])
        assert reply.status == 200, (action, reply.json)
        self.table, self._tag = reply.json, reply.headers.get("etag")
        return self.table

    def tap(self, label):
        (action,) = [each for each in actions_in(self.look()) if each["label"] == label]
        return self.press(action)

    def play(self, move=None):
        """The recommended move, unless another is given."""
        table = self.look()
        return self.press(
            {"route": "move", "body": {"turn": table["turn"], "move": move or table["moves"][0]}}
        )


def actions_in(value):
    if isinstance(value, dict):
        return [value] if "route" in value else actions_in(list(value.values()))
    return [action for item in value for action in actions_in(item)] if isinstance(value, list) else []


def pages_of(room):
    return {player.id: Page(room, player.person) for player in room.players}


def play_deal(room, pages, think=3):
    """Whoever has no page plays in the chat."""
    while mover := room.stored().mover:
        room.wait(think if mover.plays_in_person else 1)
        if (mover := room.stored().mover) and mover.plays_in_person:
            (pages.get(mover.id) or room.mover).play()
