"""A group that plays a tournament, and its standings counted again from the records."""

from collections import Counter
from contextlib import contextmanager
from fractions import Fraction
from unittest import mock

from bot.app.documents import chat_key
from bot.app.transaction import change_table
from bot.features.tournament import opening
from bot.features.tournament.director import tournament_of
from bot.features.tournament.state import table_id
from bot.table.intents import Attend, Person
from bot.table.moves import Play
from engine import GAMES
from engine.chance import mixed
from infra import wiring
from infra.settings import Settings
from tests.room import open_room

NAMES = ("An", "Binh", "Chi", "Dev", "Esha", *(f"Player {number}" for number in range(6, 70)))


@contextmanager
def open_club(people, deals=3, **how):
    with open_room(people, names=NAMES, **how) as room, mock.patch.object(opening, "DEALS", deals):
        yield Club(room)


class Club:
    def __init__(self, room):
        self.room, self.players, self.opener = room, room.players, room.players[0]

    @property
    def stored(self):
        return tournament_of(self.room.app, self.room.home).get()

    @property
    def message(self):
        return [each for each in self.room.public() if each.text.startswith("Tournament")][-1]

    def table(self, index):
        stored = self.room.app.table(table_id(self.room.home, index)).find()
        return stored and stored.table

    def join(self, player):
        answer = player.tap("Join", self.message)
        if answer.url:
            player.in_private().follow(answer.url)
        return answer

    def sign_up(self, command="/tournament", people=None):
        self.opener.say(command)
        for player in self.players[:people]:
            self.join(player)
        self.room.wait(5)
        return self

    def start(self, *args, **how):
        self.sign_up(*args, **how).opener.tap("Start", self.message)
        self.room.wait(4)
        return self

    def answer(self, player, button, answer):
        player.tap(button, self.message)
        return player.tap(answer, player.sees[-1])

    def play_at(self, index, absent=()):
        if (table := self.table(index)) and table.in_match:
            play_at(table_id(self.room.home, index), absent)

    def play_until(self, is_done, absent=(), still=()):
        """`absent` are people who never move, and `still` the indexes of tables where nobody does."""
        for _step in range(3000):
            if is_done(tournament := self.stored):
                return self.room.wait(5)
            for index in range(len(tournament.tables)):
                if index not in still:
                    self.play_at(index, {player.id for player in absent})
            self.room.wait(15)
        raise AssertionError("the tournament is stuck")

    def play_out(self, **how):
        self.play_until(lambda tournament: not tournament.is_on, **how)

    def play_round(self, **how):
        self.play_until(lambda tournament: tournament.stages[-1].ended, **how)

    def recount(self, no_shows=(), left_in=None):
        """Each person's points and total. `left_in` has the round in which each leaver left."""
        room, tournament, left_in = self.room, self.stored, left_in or {}
        ids = {member.number: member.id for member in room.members()}
        points, totals, records = Counter(), Counter(), {}
        for number, stage in enumerate(tournament.stages, 1):
            for index in range(len(stage.tables)):
                deals = records.setdefault(index, self._records(index))
                seats, scores = deals[0].seats, []
                while deals and deals[0].seats == seats and len(scores) < tournament.deals:
                    scores.append(_scores(deals.pop(0)))
                people, sums = [ids.get(seat) for seat in seats], list(map(sum, zip(*scores, strict=True)))
                merits = [
                    (0, 0) if left_in.get(person) == number else (1, total)
                    for person, total in zip(people, sums, strict=True)
                ]
                for person, total, merit in zip(people, sums, merits, strict=True):
                    if person and not stage.is_final:
                        beaten = sum(merit > other for other in merits) + Fraction(merits.count(merit) - 1, 2)
                        is_absent = person in no_shows or left_in.get(person) == number
                        points[person] += 0 if is_absent else 12 * beaten / (len(seats) - 1)
                        totals[person] += total
        assert not any(records.values()), "a deal was played that belongs to no round"
        return {person: (points[person], totals[person]) for person in totals}

    def standings(self):
        tournament = self.stored
        return {tournament.entrants[row.number].id: (row.points, row.total) for row in tournament.standings()}

    def _records(self, index):
        table = table_id(self.room.home, index)
        keys = self.room.store.keys(chat_key(table.chat, "").pk, f"record#{table.suffix}#")
        versions = sorted(int(key.sk.rpartition("#")[2]) for key in keys)
        return [self.room.app.record(table, version).get() for version in versions]


def play_at(where, absent=()):
    """In one write, everybody moves as `easy` would until the deal ends or it is an absentee's turn."""

    def play(context):
        for seat in context.table.people if context.table.in_match else ():
            if not seat.plays_in_person and seat.id not in absent:
                context.submit(Attend(Person(seat.id)))
        while (mover := (table := context.table).mover) and mover.plays_in_person and mover.id not in absent:
            context.submit(
                Play(Person(mover.id), table.deal.choice(table.view(mover), "easy"), table.version)
            )

    change_table(wiring.wire(Settings.from_env()).app, where, play)


def _scores(record):
    game, seed = GAMES[record.game], mixed(bytes.fromhex(record.seed), record.taps)
    state = game.deal(game.load_rules(record.rules), len(record.seats), seed, record.opening)
    for move in record.moves:
        state = game.apply(state, game.to_move(state), game.parse_move(move))
    return game.scores(state)


def play_whole(people, rules, deals=3, seed=0):
    """With a no-show and a leaver in every eight people. Gives the champion's name."""
    with open_club(people, deals, seed=seed) as club:
        no_shows, leavers = club.players[1::8], club.players[2::8]
        club.start(f"/tournament {rules} blitz").play_round(absent=no_shows)
        club.play_until(lambda t: len(t.stages) == 2 and all(each.told for each in t.tables), still=range(16))
        left_in = {}
        for player in leavers:
            if club.table(club.stored.table_of(player.id)).in_match:
                left_in[player.id] = 2
            club.answer(player, "Leave", "Leave the tournament")
        club.play_out(absent=no_shows)

        tournament = club.stored
        assert [stage.is_final for stage in tournament.stages] == [False, False, False, True]
        counted, recounted = club.standings(), club.recount({player.id for player in no_shows}, left_in)
        assert counted == recounted, counted.items() ^ recounted.items()
        finalists = {entrant.id for entrant, _total in tournament.podium()}
        assert finalists.isdisjoint(player.id for player in (*no_shows, *leavers))
        champion = tournament.podium()[0][0]
        assert f"🏆 {champion.name} is the champion" in club.message.text
        assert [member.id for member in club.room.members() if member.titles] == [champion.id]
        return champion.name
