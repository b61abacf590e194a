"""One seeded tournament whose tables finish together, while everything that can go wrong does.

python -m tests.faults.tournament SEED
"""

import logging
import sys
from collections import Counter, defaultdict
from contextlib import ExitStack
from functools import partial
from random import Random
from unittest import mock

from bot.app.ports import Retry
from infra import wiring
from infra.telegram.client import Telegram
from tests.faults.hazards import Died, HazardousAlarms, HazardousStore
from tests.faults.simulation import Simulation
from tests.tournaments import open_club


class Night(Simulation):
    def __init__(self, club, random):
        super().__init__(club.room, random, "", 0, has_sockets=False)
        self.club, self.seeds = club, defaultdict(set)

    def note_write(self):
        for index in range(len(self.club.stored.tables)):
            if (table := self.club.table(index)) and table.deal:
                self.seeds[table.venue.round, index].add(table.deal.seed)

    def _invoke(self, parcel):
        if not callable(parcel):
            return super()._invoke(parcel)
        try:
            return parcel()
        except (Died, Retry) as trouble:
            self.deaths += isinstance(trouble, Died)
            return self.post(parcel, self.room.now + 2)

    def tap(self, player, label):
        self.post(self.room.telegram.tap(player.person, self.club.message, label), self.room.now)

    def until(self, is_done, act=lambda: None):
        for _step in range(600):
            if is_done():
                return
            act()
            self.run_for(15)
        raise AssertionError("the tournament is stuck")


def simulate(seed):
    """Raises if a promise is broken. Gives the number of invocations that died."""
    random = Random(seed)
    with open_club(random.randint(5, 11), deals=1, seed=seed) as club, ExitStack() as stack:
        room, night = club.room, Night(club, random)
        for player in club.players:
            player.in_private().say("/start")
        hazards, run = night.hazards, Telegram._run_together
        store, alarms = (
            HazardousStore(room.store, hazards, night.note_write),
            HazardousAlarms(hazards, night.note_alarm),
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

        def play():
            for index in range(len(club.stored.tables)):
                night.post(partial(club.play_at, index), room.now)

        night.post(room.telegram.say(club.opener.person, room.chat, "/tournament 2 rounds"), room.now)
        night.until(lambda: any(each.text.startswith("Tournament") for each in room.public()))
        for player in club.players:
            night.tap(player, "Join")
        night.until(lambda: len(club.stored.entrants) == len(club.players))
        night.tap(club.opener, "Start")
        night.tap(club.opener, "Start")
        night.until(lambda: not club.stored.is_on, play)
        hazards.rate = 0
        night.until(lambda: not night.parcels and not night.running)
        _check(club, night.seeds)
        return night.deaths


def _check(club, seeds):
    tournament = club.stored
    assert [stage.is_final for stage in tournament.stages] == [False, False, True]
    tables = {
        ((tournament.id, number), index): table
        for number, stage in enumerate(tournament.stages, 1)
        for index, table in enumerate(stage.tables)
    }
    assert {table: len(dealt) for table, dealt in seeds.items()} == dict.fromkeys(tables, 1), "not dealt once"
    assert club.standings() == club.recount(), "a result was lost or counted twice"
    rounds = Counter(tournament.entrants[each].id for table in tables.values() for each in table.entrants)
    members = club.room.members()
    assert {member.id: member.games["thirteen"].all_time.played for member in members} == rounds
    champion = tournament.podium()[0][0]
    assert [(member.id, member.titles) for member in members if member.titles] == [
        (champion.id, [tournament.id])
    ]
    assert any(f"🏆 {champion.name} is" in message.text for message in club.room.public())


if __name__ == "__main__":
    logging.getLogger().setLevel(logging.ERROR)
    print(simulate(int(sys.argv[1])))
