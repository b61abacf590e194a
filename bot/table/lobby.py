"""Opening a lobby, and calling for the first deal, the next deal or a rematch."""

import math

from bot.structs import copy_of
from bot.table import clock, seats, waiting
from bot.table.choices import Pace
from bot.table.intents import Draft, Intent, Person
from bot.table.knockouts import require_time_to_rejoin
from bot.table.match import deal_again, deal_cards
from bot.table.options import choose_rules, require_lobby_seat, set_switch
from bot.table.refusals import Code, Refusal
from bot.table.shuffle import mix_in, seal_next_deal
from bot.table.state import Phase, Seat, Table
from engine import GAMES
from engine.game import Menu


class Open(Intent):
    """Open a lobby for a game and sit down, or change the game of the lobby that is open."""

    runs_the_table = True

    game: str
    preset: str | None = None
    """None is whatever the table played last."""
    length: int | None = None
    """How long the match is to be, in the game's own measure: points or deals."""
    pace: Pace | None = None

    def apply(self, draft: Draft) -> None:
        table, game, by = draft.table, GAMES[self.game], self.by
        _require_right_to_open(table, by)
        if table.venue.has_copies and table.phase is Phase.OVER:
            raise Refusal(Code.NO_GAME)  # it would unseat everybody else
        if self.preset and self.preset not in game.presets:
            raise Refusal(Code.UNKNOWN_PRESET, detail=game.name)
        preset = self.preset or table.choices.setup_of(game).preset
        length = None if self.length is None else _length_switch(game.menu(game.presets[preset]), self.length)
        if table.in_match and table.kind.counts:
            raise Refusal(Code.MATCH_IS_ON)
        if table.phase is not Phase.LOBBY:
            draft.require_deals_left()
            seats.open_afresh(draft, by.id)
        is_player = table.seat_of(by.id) is not None and not _seconds_for_host(draft)
        if not table.host or table.host.id == by.id or by.is_admin or is_player:
            choose_rules(table, game, preset)
            table.choices.pace = self.pace or table.choices.pace
            if length:
                set_switch(table, length, self.length)
        elif (
            game is not table.game
            or preset != table.choices.setup_of(game).preset
            or self.pace not in (None, table.pace)
        ):
            raise Refusal(Code.OTHER_LOBBY)
        seats.seat_if_room(draft, by)
        if not table.venue.takes_friends:
            seats.fill_with_computers(table)


def _require_right_to_open(table: Table, person: Person) -> None:
    if table.settings.only_admins_open and not table.is_on and not person.is_admin:
        raise Refusal(Code.ONLY_ADMINS_OPEN)


def _length_switch(menu: Menu, number: int) -> str:
    if not menu.length or number not in menu.length[1]:
        raise Refusal(Code.BAD_LENGTH, number=menu.length[1][-1] if menu.length else 0)
    return menu.length[0]


def _seconds_for_host(draft: Draft) -> int:
    """For how much longer the host alone may deal or change the game."""
    return max(0, math.ceil(draft.table.lobby.opened + clock.HOST_DEALS_FOR - draft.now))


class StartMatch(Intent):
    """Start the match."""

    tap: str = ""
    fill_seats: bool = False
    """Seat computers if there are too few players."""

    def apply(self, draft: Draft) -> None:
        table = draft.table
        seat = require_lobby_seat(table, self.by.id)
        if table.host and seat is not table.host and (wait := _seconds_for_host(draft)):
            raise Refusal(Code.HOST_DEALS, name=table.host.name, number=wait)
        if len(table.seats) < table.seat_counts[0]:
            if not self.fill_seats:
                raise Refusal(Code.TOO_FEW_PLAYERS)
            seats.fill_with_computers(table)
        if table.host:  # whoever opened the lobby may have left it, or been anonymous
            table.lobby.opener = table.host.id
        mix_in(table, self.tap)
        deal_cards(draft)


class DealAgain(Intent):
    """Start the match's next deal."""

    runs_the_table = True

    turn: int
    """The table's version as the sender saw it, so that asking twice counts once."""
    tap: str = ""

    def apply(self, draft: Draft) -> None:
        table = draft.table
        if table.phase is not Phase.BETWEEN_DEALS or self.turn != table.version:
            raise Refusal(Code.NEXT_DEAL_TAKEN)
        if not (table.is_joining(self.by.id) and table.match_rules.takes_newcomers):
            seats.require_seat(table, self.by.id)
        require_time_to_rejoin(draft, self.by.id)
        mix_in(table, self.tap)
        deal_again(draft)


class Rematch(Intent):
    """Deal again, to the players of the match that has just ended and by the same rules."""

    runs_the_table = True

    turn: int
    tap: str = ""
    with_changes: bool = False
    """Open a lobby with them instead."""

    def apply(self, draft: Draft) -> None:
        table = draft.table
        if not table.has_person(self.by.id):  # the people at a table may always play again
            _require_right_to_open(table, self.by)
        if table.phase is not Phase.OVER or self.turn != table.version:
            raise Refusal(Code.REMATCH_TAKEN)
        draft.require_deals_left()
        people = [seat.id for seat in table.people]
        host = table.lobby.opener if table.lobby.opener in people else next(iter(people), self.by.id)
        is_there = clock.awaits_rematch(table, draft.now) or not table.venue.takes_friends
        # After the deal of the day, the same rules are not the table's own.
        own, same = table.choices, copy_of(table.choices)
        same.choose(table.game, table.preset)
        waiting.seat_those_coming(table)
        table.seats = [Seat(seat.id, seat.name, seat.level, full_name=seat.full_name) for seat in table.seats]
        was_removed = self.by.id in table.lobby.removed
        # A table of stored format 1 sealed no deal at the end of a match.
        can_deal = table.next_deal.seed and len(table.seats) in table.seat_counts
        is_ready = can_deal and is_there and self.by.id in people and not self.with_changes
        table.choices = same if is_ready else own
        seats.open_lobby(draft, host, table.lobby.waiting_list)
        table.lobby.opened -= clock.HOST_DEALS_FOR  # everybody is here already, so anyone seated may deal
        for seat in table.seats:
            seat.level = table.level_for(seat)
        if is_ready:
            mix_in(table, self.tap)
            deal_cards(draft)
            table.choices = own
            return
        if not table.next_deal.seed:
            seal_next_deal(draft)
        if not was_removed and self.by.id not in people:
            seats.seat_or_list(draft, self.by)
