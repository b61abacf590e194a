"""A seeded tournament, or a group's several tables, which finish together while all that can go wrong does.

python -m tests.faults.club tournament|tables SEED
"""

import logging
import sys
from collections import Counter
from contextlib import ExitStack
from functools import partial
from itertools import filterfalse
from random import Random
from unittest import mock

from bot.app.ports import Retry
from bot.chat.chat import Chat
from bot.chat.messages import TABLE
from bot.table.state import Phase
from infra import wiring
from infra.telegram.client import Telegram
from tests.faults.hazards import Died, HazardousAlarms, HazardousStore
from tests.faults.simulation import Simulation
from tests.room import labels, open_room
from tests.tournaments import open_club, play_at


class Night(Simulation):
    def __init__(self, room, random):
        super().__init__(room, random, "", 0, has_sockets=False)
        self.deals = {}
        """By its seed, the table of each deal as it was last stored."""

    def begin(self, stack):
        room = self.room
        for alarm in room.alarms:
            self.note_alarm(alarm)
        hazards, run = self.hazards, Telegram._run_together
        store, alarms = (
            HazardousStore(room.store, hazards, self.note_write),
            HazardousAlarms(hazards, self.note_alarm),
        )
        wiring.wire.cache_clear()
        stack.enter_context(mock.patch.multiple(wiring, _store=lambda _: store, _alarms=lambda _: alarms))
        stack.enter_context(
            mock.patch.object(
                Telegram,
                "_run_together",
                lambda telegram, calls: hazards.overlapping(calls, lambda call: run(telegram, [call])[0]),
            )
        )
        room.telegram.fault = hazards.telegram_fault(room.telegram)

    def note_write(self):
        self.deals |= {stored.table.deal.seed: stored for stored in self.tables() if stored.table.deal}

    def tables(self):
        return self.room.app.tables_in(self.room.home)

    def play(self):
        for stored in self.tables():
            if stored.table.in_match:
                self.post(partial(play_at, stored.id), self.room.now)

    def end(self):
        self.hazards.rate = 0
        self.until(lambda: not self.parcels and not self.running)

    def _invoke(self, parcel):
        if not callable(parcel):
            return super()._invoke(parcel)
        try:
            return parcel()
        except (Died, Retry) as trouble:
            self.deaths += isinstance(trouble, Died)
            return self.post(parcel, self.room.now + 2)

    def tap(self, player, label, message):
        self.post(self.room.telegram.tap(player.person, message, label), self.room.now)

    def until(self, is_done, act=lambda: None):
        for _step in range(600):
            if is_done():
                return
            act()
            self.run_for(15)
        raise AssertionError("the night is stuck")


def tournament(seed):
    """Raises if a promise is broken. Gives the number of invocations that died."""
    random = Random(seed)
    with open_club(random.randint(5, 11), deals=1, seed=seed) as club, ExitStack() as stack:
        room, night = club.room, Night(club.room, random)
        room.start_the_bot()
        night.begin(stack)
        night.post(room.telegram.say(club.opener.person, room.chat, "/tournament 2 rounds"), room.now)
        night.until(lambda: any(each.text.startswith("Tournament") for each in room.public()))
        for player in club.players:
            night.tap(player, "Join", club.message)
        night.until(lambda: len(club.stored.entrants) == len(club.players))
        night.tap(club.opener, "Start", club.message)
        night.tap(club.opener, "Start", club.message)
        night.until(lambda: not club.stored.is_on, night.play)
        night.end()
        _check(club, night.deals.values())
        return night.deaths


def _check(club, deals):
    tournament = club.stored
    assert [stage.is_final for stage in tournament.stages] == [False, False, True]
    tables = {
        ((tournament.id, number), index): table
        for number, stage in enumerate(tournament.stages, 1)
        for index, table in enumerate(stage.tables)
    }
    dealt = Counter((each.table.venue.round, each.table.venue.index) for each in deals)
    assert dealt == dict.fromkeys(tables, 1), "not dealt once"
    assert club.standings() == club.recount(), "a result was lost or counted twice"
    rounds = Counter(tournament.entrants[each].id for table in tables.values() for each in table.entrants)
    members = club.room.members()
    assert {member.id: member.games["thirteen"].all_time.played for member in members} == rounds
    champion = tournament.podium()[0][0]
    assert [(member.id, member.titles) for member in members if member.titles] == [
        (champion.id, [tournament.id])
    ]
    assert any(f"🏆 {champion.name} is" in message.text for message in club.room.public())


def tables(seed):
    """Five people play at up to four tables at once, each of which has a rematch."""
    random = Random(seed)
    with open_room(5, seed=seed) as room, ExitStack() as stack:
        room.start_the_bot()
        night, own = Night(room, random), room.start(seated=2).table
        night.begin(stack)

        def tap(stored, player, label):
            chat = Chat(stored)
            slot = chat.recipient(player.id).slot(chat.live_result.slot if chat.live_result else TABLE)
            if at := chat.delivery.open_at(slot):
                message = room.telegram.chats[at.chat].reachable.get((None, at.message))
                if message and label in labels(message):
                    night.tap(player, label, message)

        def is_done(stored):
            return not stored.table.is_on and sum(each.id == stored.id for each in night.deals.values()) > 1

        def act():
            night.play()
            for stored in filterfalse(is_done, night.tables()):
                host = next(player for player in room.players if player.id == stored.table.host.id)
                if stored.table.phase is Phase.OVER:
                    tap(stored, host, "Rematch")
                elif stored.table.phase is Phase.LOBBY and len(stored.table.seats) < 3:
                    tap(stored, random.choice(room.players), "Join")
                else:
                    tap(stored, host, "Deal")

        for player in room.players[1:4]:
            night.tap(player, "Another table", own)
            night.run_for(random.choice([0.05, 3]))
        night.until(lambda: len(night.tables()) > 1)
        night.until(lambda: all(map(is_done, night.tables())), act)
        night.end()
        _check_standings(room, [stored.table for stored in night.deals.values()])
        return night.deaths


def _check_standings(room, matches):
    played, won = Counter(), Counter()
    for table in matches:
        played.update(seat.id for seat in table.seats)
        won.update(seat.id for seat, place in zip(table.seats, table.match.places, strict=True) if place == 1)
    tallies = {member.id: member.games["thirteen"].all_time for member in room.members()}
    counted = {person: (tally.played, tally.won) for person, tally in tallies.items()}
    assert counted == {person: (played[person], won[person]) for person in played}, "lost or counted twice"
    assert len(room.store.keys(f"chat#{room.home}", "record#")) == len(matches), "a deal has no record"


if __name__ == "__main__":
    logging.getLogger().setLevel(logging.ERROR)
    print({"tournament": tournament, "tables": tables}[sys.argv[1]](int(sys.argv[2])))
