"""The intents by which a tournament directs one of its tables. Each may come twice, or late."""

from msgspec.structs import replace

from bot.structs import copy_of
from bot.table import seats
from bot.table.choices import Choices
from bot.table.events import CalledOff, TableCleared
from bot.table.intents import Draft, Intent
from bot.table.kinds import Round
from bot.table.match import deal_cards
from bot.table.shuffle import seal_next_deal
from bot.table.state import Clock, Lobby, Seat, Table
from bot.table.venues import InTournament
from bot.table.waiting import free_computers


def is_before(table: Table, venue: InTournament) -> bool:
    """Whether the table has yet to hear of this round."""
    return not isinstance(table.venue, InTournament) or table.venue.round < venue.round


class PlayRound(Intent):
    """Seat these people and deal; or if that is done, take an earlier time to finish by."""

    venue: InTournament
    kind: Round
    choices: Choices
    people: tuple[Seat, ...]

    def apply(self, draft: Draft) -> None:
        old = draft.table
        if is_before(old, self.venue):
            table = draft.table = Table(old.version, copy_of(self.choices), self.venue, old.settings)
            draft.events.append(TableCleared())
            table.lobby, table.clock = Lobby(table.next_version(), draft.now), Clock(draft.now)
            # Until they are heard from, one missed turn is enough, so a table waits only once for a no-show.
            table.seats = [replace(seat, missed=1) for seat in self.people]
            table.seats += free_computers(table)[: max(0, table.seat_counts[0] - len(table.seats))]
            seal_next_deal(draft)
            deal_cards(draft, self.kind)
        elif old.venue == self.venue and old.match and self.kind.is_hurried:
            old.match.kind = self.kind


class CallOff(Intent):
    """Clear the table of a tournament that has been cancelled. A round that is under way does not count."""

    venue: InTournament

    def apply(self, draft: Draft) -> None:
        table = draft.table
        if is_before(table, self.venue) or (table.venue == self.venue and table.match):
            was_told = isinstance(table.venue, InTournament) and table.venue.round[0] == self.venue.round[0]
            table.venue = self.venue
            seats.clear_table(draft)
            draft.events += [CalledOff()] * was_told
