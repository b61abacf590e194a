"""Chats frozen at one moment: their stored items, their alarms, and the messages on people's screens.

`python -m tests.stored.samples` writes today's format. The samples of a released format are never rewritten.
"""

import itertools
import json
import zlib
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import tests.conftest  # noqa: F401  (keeps real accounts out of reach)
from bot.app.ports import Alarm, Item, Key
from bot.chat.buttons import Verb
from engine.ramee import DROP
from infra.sandbox.markup import parse_html
from tests.room import labels, open_room, presses, standings_failing

FOLDER = Path(__file__).parent
PEOPLE = 5


def play(room, moves):
    for _ in range(moves):
        room.wait(5)
        room.mover.play()


def thirteen(room):
    """A card is picked, a pass is chosen ahead, a hint is showing and the mover has been mentioned."""
    room.start(seated=4, choices=["Hints: off", "Match: one deal"])
    play(room, 5)
    room.waiting[0].tap("Pass ahead")
    picker = room.waiting[1]
    picker.tap(next(button for button, press in presses(picker.hand) if press.verb is Verb.PICK))
    if "Hint" in labels(room.mover.hand):
        room.mover.tap("Hint")
    room.wait(30)


def ramee(room):
    """The mover has drawn, and has yet to discard."""
    room.start("/rummy", seated=2, computers=1, choices=["Match: endless"])
    play(room, 5)


def house(room):
    room.start("/house", seated=4)
    play(room, 9)


def private(room):
    an = room.players[0].in_private()
    an.say("/thirteen")
    an.tap("Deal")
    an.play()


def lobby(room):
    room.players[4].say("/nextgame")
    room.open_lobby("/thirteen party", seated=2, computers=1, choices=["Match: one deal", "Pace: relaxed"])


def between_deals(room):
    """Dev has left, and Esha is waiting for a seat."""
    room.start("/thirteen southern", seated=4, choices=["Match: one deal"])
    room.players[3].leave()
    room.players[4].tap("Join")
    room.play_deal()


def paused(room):
    room.start(seated=4)
    play(room, 3)
    room.players[1].tap("Pause")


def over(room):
    """The chat has standings, a record, and a profile with a language."""
    room.start(seated=4).play_match()
    room.players[3].in_private().say("/language vi")


def undelivered(room):
    """The match ended while Telegram and the standings were failing, so neither has its result yet."""
    room.start("/rummy", seated=2, choices=["Match: endless"])
    while room.mover.easy_move().verb != "declare":
        room.mover.play()
    room.telegram.fault = lambda method, params: {
        "ok": False,
        "error_code": 429,
        "description": "Too Many Requests",
        "parameters": {"retry_after": 9},
    }
    with standings_failing():
        room.mover.play()


def evening(room):
    """The third deal of an endless match, with seats rotating and one person waiting."""
    room.start("/tienlen", choices=["If friends wait: all keep seats"])
    for _deal in range(2):
        room.play_deal()
        room.players[0].tap("Next deal")


def pool(room):
    """Under house rules, An has gone out and rejoined."""
    room.start("/rummy pool101", seated=3, choices=["House rules", "First drop", *["+10"] * 9])
    room.mover.play(DROP)
    room.play_deal()
    room.players[0].tap("Rejoin")


def by_link(room):
    room.invite("ramee", seated=3)
    room.players[0].tap("Deal")
    play(room, 3)


FIRST_SCENES = (thirteen, ramee, house, private, lobby, between_deals, paused, over, undelivered)
SCENES = (*FIRST_SCENES, evening, pool, by_link)


def _chats(room):
    return [room.chat, *(room.telegram.private_chat(player.person) for player in room.players)]


def frozen(room):
    partitions = [f"chat#{chat.id}" for chat in _chats(room)] + [f"person#{p.id}" for p in room.players]
    items = {key: room.store.get(key) for pk in partitions for key in room.store.keys(pk, "")}
    return {
        "now": room.now,
        "items": [
            {"key": key, "expires": item.expires, "body": json.loads(zlib.decompress(item.body))}
            for key, item in items.items()
        ],
        "alarms": [str(alarm) for alarm in room.alarms],
        "messages": [
            {
                "chat": chat.id,
                "id": m.id,
                "for": m.receiver and m.receiver.id,
                "html": m.html,
                "buttons": m.buttons,
            }
            for chat in _chats(room)
            for m in chat.history.values()
            if m.from_bot and not m.file
        ],
    }


@contextmanager
def thawed(path):
    """A room that is as the sample left it."""
    sample = json.loads(path.read_text("utf-8"))
    with open_room(PEOPLE) as room:
        telegram, room.now = room.telegram, sample["now"]
        for item in sample["items"]:
            body = zlib.compress(json.dumps(item["body"]).encode())
            room.store.put(Key(*item["key"]), Item(body, 1, item["expires"]))
        room.alarms.extend(map(Alarm.parse, sample["alarms"]))
        for message in sample["messages"]:
            chat, html = telegram.chats[message["chat"]], message["html"]
            chat.members[telegram.bot.id] = "member"
            with mock.patch.object(telegram, "next_id", return_value=message["id"]):
                receiver = telegram.people.get(message["for"])
                text = parse_html(html)[0]
                telegram.post(chat, telegram.bot, receiver, text=text, html=html, buttons=message["buttons"])
            chat.last_id = 500
        telegram._update_ids = itertools.count(900_001)  # past those that the table remembers
        yield room


def write_samples():
    for scene in SCENES:
        with open_room(PEOPLE) as room:
            scene(room)
            sample = frozen(room)
        folder = FOLDER / f"format-{sample['items'][0]['body']['format']}"
        folder.mkdir(exist_ok=True)
        text = json.dumps(sample, ensure_ascii=False)
        (folder / f"{scene.__name__}.json").write_text(f"{text}\n", "utf-8")


if __name__ == "__main__":
    write_samples()
