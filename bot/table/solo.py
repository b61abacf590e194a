"""What one person can be dealt with a single tap: a game against computers, a lesson, or the day's deal."""

from bot.table import daily, intents, lobby, seats
from bot.table.deal import Deal
from bot.table.draft import Draft
from bot.table.evening import deals_to_count, finish_match
from bot.table.match import begin
from bot.table.refusals import Code, Refusal
from bot.table.state import Daily, Match, Phase, Table
from bot.table.waiting import free_computers
from engine import GAMES
from engine.game import FIRST_DEAL

FEWER_SEATS = {"ramee ramee": 2}
"""At the usual four, this preset deals 21 cards, and is over before a newcomer has had three turns."""


def has_match_to_lose(table: Table) -> bool:
    """A lesson can be had again, and a first deal in which the person has not moved is as good as any."""
    if not (table.deal and table.in_match) or table.lesson:
        return False
    return bool(table.daily) or table.deal.number > 1 or bool(table.deal.own_run(0))


def _make_way(draft: Draft, by: intents.Person, ends_match: bool) -> None:
    table = draft.table
    if not table.is_solo:
        raise Refusal(Code.NO_SUCH_CHOICE)
    if has_match_to_lose(table) and not ends_match:
        raise Refusal(Code.MATCH_IS_ON)
    if deals_to_count(table):
        finish_match(draft, by.name)
    elif table.in_match:
        seats.clear_table(draft)


def play_alone(draft: Draft, intent: intents.PlayAlone) -> None:
    """A lobby that is open for that game keeps its computers."""
    table = draft.table
    _make_way(draft, intent.by, intent.ends_match)
    is_set_up = table.phase is Phase.LOBBY and table.game.name == intent.game
    if not is_set_up:
        lobby.open_game(draft, intents.Open(intent.by, intent.game))
        del table.seats[FEWER_SEATS.get(table.choices.preset_key(table.game), len(table.seats)) :]
    lobby.deal(draft, intents.Deal(intent.by, intent.tap, fill_seats=True))


def learn(draft: Draft, intent: intents.Learn) -> None:
    game = GAMES[intent.game]
    lesson = game.lesson()
    _make_way(draft, intent.by, intent.ends_match)
    seat_map = _seat(draft, intent.by, game.name, len(game.scores(lesson.state)))
    deal = Deal(1, draft.table.stamp(), game.name, lesson.preset, "", (), FIRST_DEAL, lesson.state)
    begin(draft, Match(deal, seat_map, lesson=lesson.steps))


def leave_lesson(draft: Draft, intent: intents.LeaveLesson) -> None:
    if not draft.table.step:
        raise Refusal(Code.MOVED_ON)
    seats.require_seat(draft.table, intent.by.id)
    seats.clear_table(draft)


def play_daily(draft: Draft, intent: intents.PlayDaily) -> None:
    table, today = draft.table, intent.today
    if today.is_dealt or table.last_daily >= today.day:
        raise Refusal(Code.DAILY_PLAYED, number=today.day)
    _make_way(draft, intent.by, intent.ends_match)
    seat_map = _seat(draft, intent.by, daily.GAME, daily.SEATS)
    for seat in table.seats:
        seat.level = daily.RIVALS_LEVEL
    deal, table.last_daily = daily.deal_of(today.day, today.secret, table.stamp()), today.day
    begin(draft, Match(deal, seat_map, daily=Daily(today.day, today.streak + 1, daily.par_of(deal))))


def _seat(draft: Draft, person: intents.Person, game: str, size: int) -> tuple[int, ...]:
    """Seat the person first and computers after them, and give the seat map."""
    table = draft.table
    seats.open_afresh(draft, person.id)
    table.choices.game = game
    seats.seat_if_room(draft, person)
    table.seats += free_computers(table)[: size - 1]
    return tuple(range(size))
