"""Dealing to one person at a single tap, with no lobby."""

from bot.table import seats
from bot.table.deal import Cards, Deal
from bot.table.evening import deals_to_count, finish_match
from bot.table.intents import Draft, Intent, Person
from bot.table.kinds import AnyKind
from bot.table.lobby import Open, StartMatch
from bot.table.match import begin
from bot.table.refusals import Code, Refusal
from bot.table.state import Match, Phase, Seat, Table
from bot.table.waiting import free_computers
from engine import GAMES
from engine.game import FIRST_DEAL

FEWER_SEATS = {"ramee ramee": 2}
"""At the usual four, this preset deals 21 cards, and is over before a newcomer has had three turns."""


def has_match_to_lose(table: Table) -> bool:
    """A lesson can be had again, and a first deal in which the person has not moved is as good as any."""
    if not (table.deal and table.in_match) or not table.kind.counts:
        return False
    return table.kind.is_set_deal or table.deal.number > 1 or bool(table.deal.own_run(0))


def make_way(draft: Draft, by: Person, ends_match: bool) -> None:
    table = draft.table
    if table.venue.takes_friends:
        raise Refusal(Code.NO_SUCH_CHOICE)
    if has_match_to_lose(table) and not ends_match:
        raise Refusal(Code.MATCH_IS_ON)
    if deals_to_count(table):
        finish_match(draft, by.name)
    elif table.in_match:
        seats.clear_table(draft)


class PlayAlone(Intent):
    """Be dealt a game against computers at once, with no lobby."""

    game: str
    tap: str = ""
    ends_match: bool = False
    """They have agreed to lose the match that is on."""

    def apply(self, draft: Draft) -> None:
        """A lobby that is open for that game keeps its computers."""
        table = draft.table
        make_way(draft, self.by, self.ends_match)
        is_set_up = table.phase is Phase.LOBBY and table.game.name == self.game
        if not is_set_up:
            Open(self.by, self.game).apply(draft)
            del table.seats[FEWER_SEATS.get(table.choices.preset_key(table.game), len(table.seats)) :]
        StartMatch(self.by, self.tap, fill_seats=True).apply(draft)


class ChangeGame(Open):
    """Give up the match against computers that is on, and open a lobby for other rules."""

    def apply(self, draft: Draft) -> None:
        make_way(draft, self.by, ends_match=True)
        super().apply(draft)


def begin_set_deal(
    draft: Draft, person: Person, kind: AnyKind, preset: str, cards: Cards, seed: str = ""
) -> None:
    """Seat the person first and `normal` computers after them, and start play with these cards."""
    table, size = draft.table, len(GAMES[cards.game_name].scores(cards.state))
    seats.open_afresh(draft, person.id)
    seats.seat_if_room(draft, person)
    table.seats += [Seat(each.id, each.name) for each in free_computers(table)[: size - 1]]
    deal = Deal(1, table.next_version(), preset, seed, (), FIRST_DEAL, cards)
    begin(draft, Match(deal, tuple(range(size)), kind=kind))
