"""One seeded game through the real handlers, while everything that can go wrong does.

python -m tests.faults.simulation SEED
"""

import heapq
import itertools
import logging
import sys
from contextlib import ExitStack
from random import Random
from typing import NamedTuple
from unittest import mock

from greenlet import getcurrent

import handler
import tests.conftest  # noqa: F401  (keeps real accounts out of reach)
from bot.app.delivery import LEASE_SECONDS, LONGEST_UNSEEN
from bot.app.ports import LONGEST_WAIT, RELAY, Alarm
from bot.chat.chat import Chat
from bot.chat.delivery.outbox import Outbox
from bot.chat.messages import TABLE, hand_slot
from bot.chat.screens.hand import hand_screen
from bot.chat.screens.lobby import lobby_screen
from bot.chat.screens.result import announcement_screen
from bot.chat.screens.table import table_advice, table_screen
from bot.structs import copy_of
from bot.table.state import Phase
from bot.table.venues import HOUR
from infra import wiring
from infra.telegram.client import Telegram
from tests.faults.hazards import Died, HazardousAlarms, HazardousStore, Hazards, Invocation
from tests.faults.ledger import Ledger, move_press
from tests.faults.people import next_act
from tests.faults.phones import PageRequest, Phones
from tests.faults.recount import check_standings
from tests.faults.sockets import Frame, HazardousSockets, Look
from tests.pages import APP_URL, WITH_PAGE
from tests.room import START, open_room, webhook_event
from tests.secrecy import Watchman

LAMBDA_TIMEOUT = 35
QUEUE_VISIBILITY = 45
MOST_ACTS = 3000
LONG_GAPS = 0.03
CHANGES_OF_MIND = 0.02
COMMANDS = (
    *("/thirteen", "/ramee", "/house", "/tienlen", "/rummy") * 3,
    *("/thirteen demla", "/rummy deals", "/rummy 21 cards", "/thirteen southern", "/rummy pool 101"),
)
SHARES_ON_PAGE = (0.5, 1, 0)
HAS_SOCKETS = (True, True, True, False)
BY_LINK = (False, False, False, True, False, False, True)
SLOW = (False, False, False, False, True, False, False, False, False, True, False)
MOST_ALARMS_AN_INPUT = 3
MOST_CHAINS = 5
"""At once, on average, when up to one link in seven is delivered twice."""


class Counts(NamedTuple):
    moves: int
    moves_on_page: int
    deaths: int
    frames: int


def _end_of_chain(alarm):
    """When it wakes the table."""
    return float(alarm.table.split(":")[1]) if alarm.table.startswith(RELAY) else alarm.due


class Simulation:
    def __init__(self, room, random, command, share_on_page, has_sockets):
        self.room, self.random, self.command = room, random, command
        self.phones, self.app_url = (
            Phones(room, random, share_on_page, has_sockets),
            APP_URL if share_on_page else "",
        )
        self.hazards = Hazards(random, random.choice([0.01, 0.03, 0.07]))
        self.ledger, self.watchman = Ledger(room), Watchman(room, LAMBDA_TIMEOUT)
        self.sockets = HazardousSockets(self)
        self.running, self.parcels, self._order = [], [], itertools.count()
        self.deaths = self.inputs = self.alarms = 0
        self._page_wrote_at = None
        """When, if the latest write was the page's."""

    def note_alarm(self, alarm):
        self.alarms += 1
        self.post(alarm, alarm.due)

    def note_write(self):
        self._page_wrote_at = self.room.now if isinstance(getcurrent().parcel, PageRequest) else None
        self.ledger.note_write()
        # Before it learns of this write, or a card shown too early would be excused.
        try:
            self.watchman.read_calls()
        except AssertionError as leak:
            self.ledger.problems.append(f"a card leaked: {leak}")
        self.watchman.learn(self.room.stored())
        getcurrent().might_show = {
            each.id: self.watchman.may_be_on_page(each.id) for each in self.room.players
        }

    def post(self, parcel, at):
        """Updates, requests and alarms alike come late, twice and out of order."""
        for _ in range(1 + (self.random.random() < 2 * self.hazards.rate)):
            delay = self.random.choice([0.3, 2, 8, 30]) if self.random.random() < 2 * self.hazards.rate else 0
            self.schedule(parcel, at + delay)

    def schedule(self, parcel, at):
        heapq.heappush(self.parcels, (at, next(self._order), parcel))

    def _opens_a_second_game(self, parcel):
        """A late command would, after a quick game. The standings are recounted for one."""
        is_command = isinstance(parcel, dict) and parcel.get("message", {}).get("text") == self.command
        return is_command and (table := self.room.stored()) and table.phase is Phase.OVER

    def _invoke(self, parcel):
        if self._opens_a_second_game(parcel):
            return
        try:
            if isinstance(parcel, Alarm):
                reply = handler.clock({"Records": [{"messageId": "1", "body": str(parcel)}]}, None)
                is_done = not reply["batchItemFailures"]
            elif isinstance(parcel, Frame):
                is_done = True
                self.sockets.show(*parcel)
            elif isinstance(parcel, Look):
                is_done = True
                self.sockets.look(parcel.page)
            elif isinstance(parcel, PageRequest):
                is_done = self._call_from_page(parcel)
            else:
                is_done = handler.webhook(webhook_event(parcel), None)["statusCode"] == 200
        except Died:
            is_done = isinstance(parcel, Look)
            self.deaths += 1
        if not is_done and (not isinstance(parcel, PageRequest) or self.phones.tries_again(parcel)):
            self.post(parcel, self.room.now + (QUEUE_VISIBILITY if isinstance(parcel, Alarm) else 2))

    def _call_from_page(self, request):
        page = request.page
        allowed = self.watchman.may_be_on_page(page.id)
        reply = request.send()
        self.ledger.note_reply(request, reply.status)
        self.watchman.read_reply(page.id, reply.text, allowed)
        if reply.status == 503 or self.hazards.strikes():  # the reply may be lost on its way
            return False
        request.is_answered = True
        if reply.json and "phase" in (table := reply.json.get("table", reply.json)):
            page.table = table
        if page.table:
            self.sockets.note_table(request, page.table["turn"])
        return True

    def run_for(self, seconds):
        room, until = self.room, self.room.now + seconds
        while room.now < until:
            while self.parcels and self.parcels[0][0] <= room.now:
                parcel = heapq.heappop(self.parcels)[2]
                self.running.append(Invocation(lambda parcel=parcel: self._invoke(parcel), parcel, room.now))
            ready = [invocation for invocation in self.running if invocation.held_until <= room.now]
            if not ready:
                holds = [invocation.held_until for invocation in self.running]
                room.now = min([until, *holds, *(at for at, *_ in self.parcels[:1])])
                continue
            invocation = self.random.choice(ready)
            invocation.is_doomed |= room.now > invocation.began + LAMBDA_TIMEOUT
            room.now += self.random.uniform(0, 0.1) / len(ready)
            invocation.switch()
            if invocation.dead:
                self.running.remove(invocation)

    def play(self, acts):
        for act in range(acts):
            table = self.room.stored()
            if table and table.phase is Phase.OVER:
                return
            if act % 40 == 0:
                self.room.chat.slow_mode = self.hazards.slow_mode()
            for request in (*self.phones.change_over(), *self.phones.polls()):
                self.post(request, self.room.now)
            if self.phones.has_sockets:
                self.sockets.start_timers()
            if parcel := next_act(self.room, self.random, self.command, self.phones):
                self.inputs += 1
                self.ledger.taps += [parcel] * bool(isinstance(parcel, dict) and move_press(parcel))
                self.post(parcel, self.room.now)
            self.run_for(self.random.choice([0.05, 0.3, 1, 2, 3, 6] * 8 + [50, 130]))
            if self.command.endswith("slow") and self.random.random() < LONG_GAPS:
                self.phones.close()
                self.run_for(self.random.choice([8, 19, 25]) * HOUR)
            if self.random.random() < CHANGES_OF_MIND:
                self.start_or_block_the_bot(self.random.choice(self.room.players))
            self._check_alarm()

    def start_or_block_the_bot(self, player):
        telegram, chat = self.room.telegram, self.room.telegram.private_chat(player.person)
        if not chat.has(telegram.bot):
            self.post(telegram.say(player.person, chat, "/stats"), self.room.now)
        elif not self.room.is_by_link:
            self.post(telegram.block_bot(player.person), self.room.now)

    def _check_alarm(self):
        """Nobody need send a page's request again, so what it stored must not wait for that."""
        coming = [parcel for *_, parcel in self.parcels if not isinstance(parcel, PageRequest | Look | Frame)]
        wrote_at, chat = self._page_wrote_at, self.room.chat_state()
        if not wrote_at or self.running or not all(isinstance(parcel, Alarm) for parcel in coming):
            return
        lease = chat.delivery.lease
        if (due := lease.until if lease else self._outbox().next_due(wrote_at)) is not None:
            latest = max(due, wrote_at + LEASE_SECONDS, self.room.now)
            assert any(_end_of_chain(alarm) <= latest for alarm in coming), "the table has stalled"

    def _outbox(self):
        return Outbox(Chat(copy_of(self.room.item())), self.room.telegram.username, self.app_url)

    def calm_down(self):
        """With no faults and no taps, the chat must come to show what is stored."""
        self.hazards.rate = self.room.chat.slow_mode = 0
        if self.phones.has_sockets and self.phones.open:
            self.run_for(65)  # for what is still on its way
            self.sockets.check_pages(self.run_for)
        self.phones.close()
        self.run_for(65)  # a 429 may not be stored yet
        self.run_for(max([0, *(route.not_before - self.room.now for route in self._routes())]))
        for _ in range(200):
            if not self.running and not self._is_behind():
                return
            self.run_for(1)
        raise AssertionError("the screens never caught up")

    def _routes(self):
        chat = self.room.chat_state()
        return chat.delivery.routes.values() if chat else ()

    def _is_behind(self):
        chat = self.room.chat_state()
        if not chat:
            return False
        is_on_page = any(chat.is_on_page(person, self.room.now) for person in chat.players)
        is_busy = is_on_page or chat.delivery.lease or self.room.item().events
        return bool(is_busy or self._outbox().next_calls(self.room.now + 20))

    def check_screens(self):
        room, chat = self.room, self.room.chat_state()
        if not chat:
            return
        bot, wanted = room.telegram.username, {}
        for announcement in chat.announcements:
            for recipient in chat.recipients_of(announcement):
                if (
                    recipient.person
                    and not chat.has_copies
                    and chat.delivery.sent[recipient.slot(announcement.slot)].lost
                ):
                    continue  # they have not started the bot
                wanted[recipient.slot(announcement.slot)] = announcement_screen(
                    chat, announcement, bot, self.app_url, person=recipient.person
                )
        for slot in (recipient.slot(TABLE) for recipient in chat.recipients):
            if chat.table.phase is Phase.LOBBY:
                wanted[slot] = lobby_screen(chat, bot, self.app_url)
            if chat.table.phase is Phase.PLAYING:
                wanted[slot] = table_screen(chat, bot, table_advice(chat, room.now), self.app_url)
        for seat in chat.table.seats:
            if chat.delivery.open_at(hand_slot(seat.id)):
                wanted[hand_slot(seat.id)] = hand_screen(chat, seat)
        for slot, screen in wanted.items():
            address = chat.delivery.open_at(slot)
            message = room.telegram.chats[address.chat].reachable[address.receiver or None, address.message]
            assert message.html == screen.text, slot
            keys = [(key["text"], key.get("callback_data", "")) for row in message.buttons for key in row]
            assert keys == [(key.label, key.data) for row in screen.rows for key in row], slot


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.seen = []

    def emit(self, record):
        self.seen.append(record.getMessage())


def simulate(seed, checks_version=True):
    """Raises if a promise is broken."""
    random = Random(seed)
    command, share = COMMANDS[seed % len(COMMANDS)], SHARES_ON_PAGE[seed % len(SHARES_ON_PAGE)]
    command += " slow" * SLOW[seed % len(SLOW)]
    env = WITH_PAGE if share else {}
    with open_room(random.randint(2, 3), seed=seed, env=env) as room, ExitStack() as stack:
        sim = Simulation(room, random, command, share, HAS_SOCKETS[seed % len(HAS_SOCKETS)])
        hazards, run = sim.hazards, Telegram._run_together
        store = HazardousStore(room.store, hazards, sim.note_write, checks_version)
        alarms = HazardousAlarms(hazards, sim.note_alarm)

        def hazardous_run(telegram, calls):
            return hazards.overlapping(calls, lambda call: run(telegram, [call])[0])

        errors = _Errors()
        logging.getLogger().addHandler(errors)
        stack.callback(logging.getLogger().removeHandler, errors)
        stack.enter_context(mock.patch.multiple(wiring, _store=lambda _: store, _alarms=lambda _: alarms))
        stack.enter_context(sim.sockets.in_use())
        stack.enter_context(mock.patch.object(Telegram, "_run_together", hazardous_run))
        room.telegram.fault = hazards.telegram_fault(room.telegram)

        if BY_LINK[seed % len(BY_LINK)]:
            room.move_to_private_chats()
            host = room.players[0]
            sim.post(room.telegram.say(host.person, host.chat, f"/invite {command[1:]}"), room.now)
        for player in room.players[random.randint(0, 3) :]:
            sim.start_or_block_the_bot(player)
        for acts in (random.randint(10, 150), MOST_ACTS):
            sim.play(acts)
            sim.calm_down()
            sim.ledger.check()
            sim.watchman.read_calls()
            sim.check_screens()
            assert errors.seen == [], errors.seen
        assert room.stored().phase is Phase.OVER, "the game cannot be finished"
        links = MOST_CHAINS * (room.now - START) / LONGEST_WAIT if command.endswith("slow") else 0
        sim.run_for(LONGEST_UNSEEN + HOUR)
        assert sim.parcels == [], "the alarms never end"
        assert sim.alarms <= MOST_ALARMS_AN_INPUT * sim.inputs + links + 50, "a storm of alarms"
        check_standings(room)
        makers = sim.ledger.made_by.values()
        return Counts(
            len(makers),
            sum(isinstance(maker, PageRequest) for maker in makers),
            sim.deaths,
            sim.sockets.frames,
        )


if __name__ == "__main__":
    logging.getLogger().setLevel(logging.ERROR)
    print(simulate(int(sys.argv[1])))
