"""A group of people at a table, with the real handlers behind it and a clock that tests move."""

import json
import os
import re
import tempfile
import time
from contextlib import ExitStack, contextmanager
from functools import lru_cache, partial
from itertools import chain, repeat
from types import SimpleNamespace
from unittest import mock

from msgspec.structs import replace
from telegram.error import TimedOut
from telegram.request import BaseRequest

import handler
from bot.app.app import App
from bot.app.declarations import button_for
from bot.app.documents import chat_key
from bot.app.formats import unpack
from bot.app.ports import Alarm, StoreError
from bot.app.stored import StoredTable
from bot.chat.buttons import Press, Verb, move_detail
from bot.chat.chat import Chat
from bot.chat.delivery.outbox import Outbox
from bot.features.standings.records import record_file
from bot.structs import copy_of
from bot.table.clock import warning_time
from bot.table.deal import Cards
from bot.table.ids import TableId
from bot.table.knockouts import TIME_TO_REJOIN, may_rejoin
from bot.table.state import Phase
from engine.computer import choose
from infra import wiring
from infra.alarms.sqlite import SqliteAlarms
from infra.sandbox.api import serving
from infra.sandbox.files import File
from infra.sandbox.telegram import LocalTelegram
from infra.storage.dynamo import DynamoStore
from infra.storage.sqlite import SqliteStore
from infra.telegram.client import CALL_SECONDS, make_bot
from tests import aws
from tests.seeded import seeded_secrets

SECRET = "the-webhook-secret"
NAMES = ("An", "Binh", "Chi", "Dev", "Esha", "Giang", "Hari", "Isha", "Jai")
START = 1_800_000_000.0
SOME_PICTURE = SimpleNamespace(png=b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1", undrawn=())
"""Drawing a real one takes longer than the rest of a deal."""

_unpacked = lru_cache(maxsize=8)(partial(unpack, "table", StoredTable))
_parsed = lru_cache(maxsize=4096)(Press.parse)


class InProcess(BaseRequest):
    """The Bot API without the sockets."""

    read_timeout = None

    def __init__(self, telegram):
        self.telegram = telegram

    async def initialize(self):
        pass

    async def shutdown(self):
        pass

    async def do_request(self, url, method, request_data=None, **timeouts):
        files = {
            field: File(name, content) for field, (name, content, _) in request_data.multipart_data.items()
        }
        began = time.time()
        status, reply = self.telegram.call(url.rpartition("/")[2], request_data.json_parameters | files)
        if self.telegram.holds_sends and time.time() - began > CALL_SECONDS:
            raise TimedOut  # by the tests' clock
        return status, json.dumps(reply).encode()


def standings_failing():
    """Counting a result fails meanwhile, as when the store is throttled."""
    return mock.patch("bot.features.standings.counting._rated", side_effect=StoreError("throttled"))


def webhook_event(update, secret=SECRET):
    return {"headers": {"x-telegram-bot-api-secret-token": secret}, "body": json.dumps(update)}


@contextmanager
def open_room(people=4, *, on="sqlite", http=False, seed=0, names=NAMES, env=None, pictures=False, **group):
    telegram = LocalTelegram()
    telegram.group_limit = None
    with ExitStack() as stack:
        settings = {
            "TELEGRAM_BOT_TOKEN": telegram.token,
            "TELEGRAM_BOT_USERNAME": telegram.username,
            "TELEGRAM_API_URL": stack.enter_context(serving(telegram)) if http else "http://127.0.0.1:9",
            "WEBHOOK_SECRET": SECRET,
            **(env or {}),
        }
        if on == "moto":
            stack.enter_context(aws.mock_stack())
        else:
            settings["SQLITE_PATH"] = stack.enter_context(tempfile.TemporaryDirectory()) + "/tables.sqlite"
        if not http:
            stack.enter_context(
                mock.patch("infra.telegram.client.make_bot", partial(make_bot, request=InProcess(telegram)))
            )
        if not pictures:
            stack.enter_context(mock.patch("infra.telegram.uploads.draw", lambda *_: SOME_PICTURE))
        stack.enter_context(mock.patch.dict(os.environ, settings))
        stack.enter_context(seeded_secrets(seed))
        stack.callback(wiring.wire.cache_clear)
        room = Room(telegram, on)
        stack.enter_context(mock.patch("time.time", lambda: room.now))
        room.gather(names[:people], **group)
        yield room


class Room:
    def __init__(self, telegram, on):
        self.telegram = telegram
        self.now = START
        telegram.sleep = lambda seconds: setattr(self, "now", self.now + seconds)
        self.after_each = []
        """Checks to run after each invocation."""
        self.after_each_reply = []
        """Checks of what the table page is told, given the reader's id and the reply's text."""
        self._alarms = []
        self._news = []
        telegram.tell_bot = self._news.append
        if on == "moto":
            self.store, self._queue = DynamoStore(os.environ["TABLE_NAME"]), None
        else:
            path = os.environ["SQLITE_PATH"]
            self.store, self._queue = SqliteStore(path), SqliteAlarms(path)
        self.app = App(self.store, None, None, telegram.username)
        """For reading and changing stored items."""

    def gather(self, names, languages=(), **group):
        people = [
            self.telegram.person(*person)
            for person in zip(names, chain(languages, repeat("en")), strict=False)
        ]
        self.chat = self.telegram.group("Friday cards", people, **group)
        self.home, self.topic = self.chat.id, 0
        self.players = [Player(self, person, self.chat) for person in people]

    def invite(self, game="", seated=None):
        """Everybody goes to their private chat, where the first opens a table. Gives its link."""
        self.move_to_private_chats()
        host, *others = self.players[:seated]
        link = link_in(host.say(f"/invite {game}")[-1])
        for player in others:
            player.follow(link)
        return link

    def alone(self, number=0):
        """Follow one person in their private chat from now on."""
        player = self.players[number].in_private()
        self.home, self.players[number] = player.id, player
        return player

    def move_to_private_chats(self):
        self.home, self.topic = self.players[0].id, -1
        self.players = [player.in_private(self.home) for player in self.players]

    @property
    def is_by_link(self):
        return self.topic < 0

    def refused_calls(self):
        """But for how the bot learns that it may not pin, or that somebody has never started it."""
        strangers = [
            chat.id for chat in self.telegram.chats.values() if self.telegram.bot.id not in chat.members
        ]
        calls = [call for call in self.telegram.calls if call.params.get("chat_id") not in strangers]
        refused = [call for call in calls if call.status != 200]
        first_pins = {c.params["chat_id"]: c for c in reversed(refused) if c.method == "pinChatMessage"}
        return [call for call in refused if not any(call is pin for pin in first_pins.values())]

    def start_the_bot(self, *players):
        """These people, or everybody, write to the bot, which may then write to them."""
        for player in players or self.players:
            player.in_private().say("/help")

    def public_sounds(self, first_call=0):
        """For each message that the bot has sent to the whole group since that call, whether it had sound."""
        sends = [
            call.params
            for call in self.telegram.calls[first_call:]
            if call.method.startswith("send") and call.status == 200
        ]
        return [
            not send.get("disable_notification")
            for send in sends
            if send["chat_id"] == self.chat.id and "ephemeral_message_parameters" not in send
        ]

    def deliver(self, update, status=200):
        if update is not None:
            self.last_update = update
            assert handler.webhook(webhook_event(update), None)["statusCode"] == status
            self._check()
        return update

    def ring(self, alarm):
        reply = handler.clock({"Records": [{"messageId": "1", "body": str(alarm)}]}, None)
        assert reply == {"batchItemFailures": []}
        self._check()

    def _check(self):
        for check in self.after_each:
            check()
        while self._news:
            self.deliver(self._news.pop(0))

    @property
    def alarms(self):
        """Those still to ring, soonest first."""
        if self._queue:
            self._queue.ring(float("inf"), self._alarms.append)
        else:
            self._alarms += map(Alarm.parse, aws.take_alarms())
        self._alarms.sort(key=lambda alarm: alarm.due)
        return self._alarms

    @property
    def is_at_rest(self):
        """Whether the only alarm to come is the one that leads to an idle match's warning."""
        stored = self.item()
        due = Outbox(Chat(copy_of(stored)), self.telegram.username, os.environ.get("APP_URL", "")).next_due(
            self.now
        )
        return len(self.alarms) == 1 and due == warning_time(stored.table)

    def wait(self, seconds):
        until = self.now + seconds
        while self.alarms and self._alarms[0].due <= until:
            alarm = self._alarms.pop(0)
            self.now = max(self.now, alarm.due)
            self.ring(alarm)
        self.now = until

    def stored(self, topic=0, home=None):
        """The table as it is stored."""
        stored = self.item(topic, home)
        return stored and stored.table

    def chat_state(self, topic=0, home=None):
        stored = self.item(topic, home)
        return stored and Chat(stored)

    @property
    def table_id(self):
        return TableId.with_suffix(self.home, str(self.topic))

    def rewrite(self, change):
        """Change the stored table behind the bot's back."""
        self.app.table(self.table_id).update(change)

    def members(self):
        return self.app.standings(self.home).members()

    def records(self):
        """Each saved deal in order, with the text that its Record button sends."""
        keys, standings = self.store.keys(f"chat#{self.home}", "record#"), self.app.standings(self.home)
        for version in sorted(int(key.sk.rpartition("#")[2]) for key in keys):
            saved = self.app.record(self.table_id, version).get()
            yield saved, record_file(saved, version, standings.seats_of(saved)).text

    def item(self, topic=0, home=None):
        """The whole stored table, which must not be changed."""
        item = self.store.get(chat_key(home or self.home, f"table#{topic or self.topic}"))
        return item and _unpacked(item.body)

    def public(self, topic=None):
        """The bot's texts that the whole group sees."""
        messages = [m for m in self.chat.history.values() if m.from_bot and m.topic == topic]
        return [message for message in messages if not message.receiver and not message.file]

    @property
    def table(self):
        """The newest public message with buttons: the lobby, the table or the result."""
        return self.players[0].table

    @property
    def mover(self):
        mover = self.stored().mover
        return next(player for player in self.players if player.id == mover.id)

    @property
    def waiting(self):
        table = self.stored()
        return [p for p in self.players if table.seat_of(p.id) and p.id != table.mover.id]

    def open_lobby(self, command="/thirteen", seated=None, computers=0, choices=()):
        host, *others = self.players[:seated]
        host.say(command)
        for player in others:
            player.tap("Join")
        for _ in range(computers):
            host.tap("Add computer")
        if choices:
            host.tap("Rules ▾")
            for label in choices:
                host.tap(label)
        return host

    def start(self, *args, **kwargs):
        self.open_lobby(*args, **kwargs).tap("Deal")
        return self

    def play_deal(self, think=3):
        """Everyone plays as `easy` would."""
        while mover := self.stored().mover:
            self.wait(think if mover.plays_in_person else 1)
            if mover.plays_in_person and self.stored().mover:
                self.mover.play()

    def play_match(self, think=3):
        """An endless match is ended after this deal."""
        self.play_deal(think)
        while (table := self.stored()).in_match:
            host = next(player for player in self.players if player.id == table.host.id)
            if table.kind.runs_until_stopped:
                host.insist("/end")
                return
            self.next_deal(host)
            self.play_deal(think)

    def next_deal(self, player):
        if may_rejoin(self.stored()):
            self.wait(TIME_TO_REJOIN)
        player.tap("Next deal")
        if self.stored().phase is Phase.BETWEEN_DEALS and player.id in (
            s.id for s in may_rejoin(self.stored())
        ):
            player.tap("Drop out, and deal", player.sees[-1])


def put_cards(table, state):
    table.match.deal = replace(table.deal, cards=Cards(table.game.name, state))


def link_in(message):
    return re.search(r"https://t\.me/\S+", message.text)[0]


def labels(message):
    return [button["text"] for row in message.buttons for button in row]


def presses(message):
    """Each button that carries data, with that data read."""
    buttons = [button for row in message.buttons for button in row if "callback_data" in button]
    return [(button, _parsed(button["callback_data"])) for button in buttons]


class Player:
    """One person, looking at one chat."""

    def __init__(self, room, person, chat, topic=None, home=None):
        self.room, self.person, self.chat, self.topic = room, person, chat, topic
        self.id, self.name = person.id, person.name
        self.home = home or chat.id
        self.taps = 0

    def in_topic(self, topic):
        return Player(self.room, self.person, self.chat, topic)

    def in_private(self, home=None):
        return Player(self.room, self.person, self.room.telegram.private_chat(self.person), home=home)

    @property
    def sees(self):
        return [m for m in self.room.telegram.seen_by(self.person, self.chat, self.topic) if m.from_bot]

    @property
    def table(self):
        return [message for message in self.sees if _is_table(message)][-1]

    @property
    def hand(self):
        """The newest message with cards to tap, if any."""
        here = [message for message in self.sees if message.address["id"] == self.chat.id]
        return next(filter(_is_hand, reversed(here)), None)

    def say(self, text, **how):
        """Gives the bot's new messages."""
        before = {message.serial for message in self.sees}
        self.room.deliver(self.room.telegram.say(self.person, self.chat, text, self.topic, **how))
        return [message for message in self.sees if message.serial not in before]

    def follow(self, link):
        """Gives the bot's new messages in the private chat."""
        return self.say(f"/start {link.partition('start=')[2]}")

    def tap(self, button, message=None, hurried=False):
        """Gives the tap's reply. A label is looked for in the hand, then on the table.

        Unless it is `hurried`, a tap that would be refused as a double tap waits until it would not.
        """
        if message is None:
            in_hand = self.hand and (not isinstance(button, str) or button in labels(self.hand))
            message = self.hand if in_hand else self.table
        self.taps += 1
        return self._answer(self.room.telegram.tap(self.person, message, button), hurried)

    def start(self, game, teach=False):
        """Send /start, and tap that game or the Teach me beside it."""
        page = self.say("/start")[0]
        (row,) = [row for row in page.buttons if row[0]["text"] == game]
        return self.tap(row[teach], page)

    def leave(self):
        """By the button, which in a match asks first. Gives the last tap's reply."""
        reply = self.tap("Leave", self.table)
        return self.tap("Leave the match", self.sees[-1]) if self.stored().seat_of(self.id) else reply

    def insist(self, command, **how):
        """Send a command, and agree if it asks. Gives the bot's new messages."""
        before = {message.serial for message in self.sees}
        for asked in self.say(command, **how):
            for button, press in presses(asked)[:1]:
                if button_for(SimpleNamespace(press=press)).is_answer:
                    self.tap(button, asked)
        return [message for message in self.sees if message.serial not in before]

    def forget(self):
        (question,) = self.say("/forget")
        return self.tap("Erase my records", question)

    def tap_data(self, data, message=None):
        return self._answer(self.room.telegram.tap_data(self.person, message or self.table, data))

    def steady(self, update):
        """Wait until this tap would not be taken for a double tap. Gives the update."""
        press = _parsed(update.get("callback_query", {}).get("data", ""))
        if press and button_for(SimpleNamespace(press=press)).is_final:
            stored = self.room.app.table(press.table).find()
            if stored and (player := stored.chat.players.get(self.id)):
                self.room.telegram.sleep(max(0, player.steady_at - time.time()))
        return update

    def _answer(self, update, hurried=False):
        if not hurried:
            self.steady(update)
        self.room.deliver(update)
        if "callback_query" in update:
            return self.room.telegram.answer_to(update["callback_query"]["id"])
        return None

    def stored(self):
        return self.room.stored(self.topic or 0, self.home)

    def easy_move(self):
        table = self.stored()
        return choose(table.game, table.view(table.seat_of(self.id)), "easy", str(table.version).encode())

    def next_button(self, move):
        """The button to tap on the way to this move. None if the hand is not showing this turn."""
        table = self.stored()
        picked = self.room.chat_state(self.topic or 0, self.home).players[self.id].picked
        detail = move_detail(move, table.view(table.seat_of(self.id)).hand)
        buttons = presses(self.hand) if self.hand else []
        for button, press in buttons:
            if (press.verb, press.version, press.detail) == (Verb.MOVE, table.version, detail):
                return button
        is_current = any(press.verb is Verb.MOVE and press.version == table.version for _, press in buttons)
        if not is_current and not picked:
            return None
        mask = int(detail.partition("/")[2])
        picks = [
            (button, int(press.detail))
            for button, press in buttons
            if press.verb is Verb.PICK and press.detail
        ]
        wrong = [button for button, place in picks if place in picked and not mask >> place & 1]
        missing = [button for button, place in picks if place not in picked and mask >> place & 1]
        unfold = [button for button, press in buttons if press.verb is Verb.FOLD and press.detail]
        return next(iter(wrong + missing + unfold), None)

    def play(self, move=None):
        """Make a move by taps alone, and give the last tap's reply."""
        move = move or self.easy_move()
        version = self.stored().version
        for _ in range(30):
            if button := self.next_button(move):
                answer = self.tap(button, self.hand)
                if self.stored().version != version:
                    return answer
            else:
                self.tap("My hand", self.table)
        raise AssertionError(f"{move} cannot be reached from {self.hand}")


def _is_hand(message):
    return any(press and press.seat is not None for _, press in presses(message))


def _is_table(message):
    verbs = {press.verb for _, press in presses(message)}
    is_mention = Verb.PEEK in verbs and Verb.JOIN not in verbs
    return (
        not message.receiver and not is_mention and bool(verbs & {Verb.RULES, Verb.NEXT_DEAL, Verb.REMATCH})
    )
