"""A table driven by intents alone, with a clock that tests move. It imports nothing of the chat."""

from random import Random

from bot.table.decide import decide
from bot.table.intents import Person, Tick
from bot.table.lobby import DealAgain, Open, StartMatch
from bot.table.moves import Play
from bot.table.options import SetSwitch
from bot.table.seats import Join
from bot.table.state import Phase, Table
from bot.table.venues import Group
from engine.computer import choose

PEOPLE = AN, BINH, CHI, DEV = [Person(n, name) for n, name in enumerate(("An", "Binh", "Chi", "Dev"), 1)]


class Evening:
    def __init__(self, game, preset=None, people=PEOPLE, **switches):
        self.table, self.now, self.events, self._random = Table.new(0, Group()), 1000.0, [], Random(0)
        self.do(Open(people[0], game, preset))
        for person in people[1:]:
            self.do(Join(person))
        for switch, value in switches.items():
            self.do(SetSwitch(people[0], switch, value))
        self.do(StartMatch(people[0], "7", fill_seats=True))

    def do(self, intent):
        self.table, events = decide(self.table, intent, self.now, self._random.randbytes(32))
        self.events += events
        return events

    def move(self):
        table, seat = self.table, self.table.mover
        if not seat.plays_in_person:
            return self.do(Tick())
        move = choose(table.game, table.view(seat), "easy", table.deal.choice_seed)
        return self.do(Play(Person(seat.id), move, table.version))

    def play_deal(self):
        while self.table.mover:
            self.move()

    def play_match(self):
        self.play_deal()
        while self.table.phase is Phase.BETWEEN_DEALS:
            self.do(DealAgain(AN, self.table.version))
            self.play_deal()
        return self
