"""A table driven by intents alone, with a clock that tests move. It imports nothing of the chat."""

from random import Random

from bot.table import intents
from bot.table.decide import decide
from bot.table.intents import Person
from bot.table.state import Phase, Table
from engine.computer import choose

PEOPLE = AN, BINH, CHI, DEV = [Person(n, name) for n, name in enumerate(("An", "Binh", "Chi", "Dev"), 1)]


class Evening:
    def __init__(self, game, preset=None, people=PEOPLE, **switches):
        self.table, self.now, self.events, self._random = Table.new(0), 1000.0, [], Random(0)
        self.do(intents.Open(people[0], game, preset))
        for person in people[1:]:
            self.do(intents.Join(person))
        for switch, value in switches.items():
            self.do(intents.SetSwitch(people[0], switch, value))
        self.do(intents.Deal(people[0], "7", fill_seats=True))

    def do(self, intent):
        self.table, events = decide(self.table, intent, self.now, self._random.randbytes(32))
        self.events += events
        return events

    def move(self):
        table, seat = self.table, self.table.mover
        if not seat.plays_in_person:
            return self.do(intents.Tick())
        move = choose(table.game, table.view(seat), "easy", table.deal.choice_seed)
        return self.do(intents.Play(Person(seat.id), move, table.counter))

    def play_deal(self):
        while self.table.mover:
            self.move()

    def play_match(self):
        self.play_deal()
        while self.table.phase is Phase.BETWEEN_DEALS:
            self.do(intents.DealAgain(AN, self.table.counter))
            self.play_deal()
        return self
