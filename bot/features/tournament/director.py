"""Runs a tournament: takes its next step, tells its tables, and keeps its message and its alarm up to date.

Each of these can be done twice, so whoever dies half-way leaves the rest to the retry.
"""

import time
from collections.abc import Callable
from functools import partial
from random import Random

from msgspec.structs import replace

from bot.app.access import allows_chat, limited_until
from bot.app.app import App
from bot.app.context import Context
from bot.app.declarations import on_alarm, on_chat_moved, on_restore
from bot.app.documents import KEPT_FOR, Document, Unreadable, chat_key
from bot.app.events import Result, TableChanged
from bot.app.live_messages import LiveMessage, Wanted
from bot.app.ports import LONGEST_WAIT, Alarm, Key
from bot.app.standings import Member
from bot.app.stored import StoredTable
from bot.app.subscribers import on_event
from bot.app.transaction import change_table, fresh_entropy
from bot.chat.messages import Place
from bot.features.tournament import rounds, screens
from bot.features.tournament.state import FIRST_TABLE, Ending, Entrant, Order, Tournament, table_id
from bot.features.tournament.table import CallOff, PlayRound, is_before
from bot.table.ids import TableId
from bot.table.intents import NOBODY
from bot.table.kinds import Round
from bot.table.state import Presence, Seat, Table
from bot.table.venues import InTournament
from bot.text import speaking
from bot.words.languages import Speaker

NAME = "tournament"
ORDERS_EVERY = 2
"""Seconds. Dealing sends eight messages to a table, so the tables are dealt one after another."""


def tournament_of(app: App, home: int) -> Document[Tournament]:
    return Document(app.store, chat_key(home, NAME), Tournament, KEPT_FOR)


def _message(app: App, where: TableId) -> Wanted | None:
    if not (tournament := tournament_of(app, where.chat).load().value):
        return None
    tournament.language = app.settings(where.chat).get_or_blank().language or tournament.language
    with speaking(tournament.language):
        return screens.message(tournament, where.chat, app.bot, app.app_url)


MESSAGE = LiveMessage("standings", _message)


def advance(app: App, home: int) -> None:
    """Call this after any change to a group's tournament."""
    document, now, random = tournament_of(app, home), time.time(), Random(fresh_entropy())
    loaded = document.load()
    if not allows_chat(app, home, (loaded.value or document.blank()).place.chat):
        document.update(_cancel, loaded, creates=False)  # it gets no alarms, so it could not go on by itself
        return

    def step(latest: Tournament) -> None:
        is_starting = latest.is_on and 0 < rounds.start_time(latest) <= now
        if is_starting and (until := limited_until(app, now, home, latest.place.chat)):
            latest.ending, latest.limited_until = Ending.MONTHLY_LIMIT, until
        rounds.step(latest, now, random)

    tournament = document.update(step, loaded, creates=False).value
    if now >= tournament.next_order_at and (orders := rounds.orders(tournament)):
        index, order = orders[0]
        secret = _tell(app, home, tournament, index, order)
        document.update(partial(_note_told, _venue(tournament, index), order, secret))
    if not tournament.is_crowned and tournament.podium():
        _crown(app, home, tournament)
    document.update(partial(_arm, app, home), creates=False)
    MESSAGE.refresh(app, TableId(home))
    if tournament.ending and not tournament.is_announced:
        _announce_early_end(app, home)


def _cancel(tournament: Tournament) -> None:
    if tournament.is_on:
        tournament.ending = Ending.CANCELLED


@on_alarm(NAME)
def wake(app: App, home: str) -> None:
    advance(app, int(home))


@on_chat_moved
def follow_the_group(app: App, home: int, new_chat: int) -> None:
    def move(tournament: Tournament) -> None:
        tournament.place = replace(tournament.place, chat=new_chat)

    if tournament_of(app, home).get().is_on:
        tournament_of(app, home).update(move)
        advance(app, home)


@on_restore(NAME, Tournament)
def go_on_after_a_restore(key: Key, tournament: Tournament, now: float) -> list[Alarm]:
    times = {now, tournament.alarm} if tournament.is_on or rounds.orders(tournament) else ()
    return [Alarm(f"{NAME}:{key.owner}", due) for due in times]


def _arm(app: App, home: int, tournament: Tournament) -> None:
    times = [tournament.next_order_at] * bool(rounds.orders(tournament))
    times += [rounds.next_step(tournament)] if tournament.is_on else []
    # Its limits are far off and seldom reached, so an alarm for one of them would long outlive it.
    due = min([*times, (now := time.time()) + LONGEST_WAIT])
    if times and not now < tournament.alarm <= due:
        tournament.alarm = app.wake(f"{NAME}:{home}", due)


def _venue(tournament: Tournament, index: int) -> InTournament:
    return InTournament((tournament.id, len(tournament.stages)), index, len(tournament.tables))


def _seat(tournament: Tournament, number: int) -> Seat:
    """Whoever has missed a round and cannot be called in private is not waited for, or mentioned, again."""
    entrant, presence = tournament.entrants[number], Presence.HERE
    if entrant.left_in == len(tournament.stages):
        presence = Presence.GONE
    elif entrant.is_on_the_way and number not in tournament.contenders():
        presence = Presence.AWAY
    return Seat(entrant.id, entrant.name, presence=presence)


def _speaker(app: App, entrant: Entrant) -> Speaker:
    return Speaker(entrant.app_language, app.profile(entrant.id).get_or_blank().language)


def _tell(app: App, home: int, tournament: Tournament, index: int, order: Order) -> str:
    """Gives the secret of the table's page."""
    venue, stage = _venue(tournament, index), tournament.stages[-1]
    entrants = [tournament.entrants[number] for number in stage.tables[index].entrants]
    people = tuple(_seat(tournament, number) for number in stage.tables[index].entrants)
    speakers = {each.id: _speaker(app, each) for each in entrants if each.id}
    number = 0 if stage.is_final else len(tournament.stages)
    kind = Round(number, tournament.rounds, tournament.deals, stage.ends_by, stage.is_hurried)
    settings = app.settings(home).get_or_blank()

    def handle(context: Context) -> None:
        stored = context.stored
        if order is Order.STOP:
            context.submit(CallOff(NOBODY, venue))
            return
        if is_before(stored.table, InTournament((tournament.id, 0))):
            stored.page.secret = ""  # the last tournament's link ends
        if is_before(stored.table, venue):
            stored.adopt(settings)
            stored.chat.id, stored.chat.title = tournament.place.chat, tournament.title
            stored.languages.table = settings.language or tournament.language
            stored.languages.people |= speakers
        context.submit(PlayRound(NOBODY, venue, kind, tournament.choices, people))

    document = app.table(table := table_id(home, index))
    try:
        change_table(app, table, handle, creates=True)
    except Unreadable:
        document.start_afresh()
        change_table(app, table, handle, creates=True)
    return document.get().page.secret


def _note_told(venue: InTournament, order: Order, secret: str, tournament: Tournament) -> None:
    if _venue(tournament, venue.index) == venue:
        table = tournament.tables[venue.index]
        table.told, table.secret = max(table.told, order), secret
        tournament.next_order_at = time.time() + ORDERS_EVERY


def _crown(app: App, home: int, tournament: Tournament) -> None:
    champion = tournament.podium()[0][0]

    def add_title(member: Member) -> None:
        member.enrol(champion.id, member.name or champion.name)
        member.titles = sorted({*member.titles, tournament.id})

    def note(latest: Tournament) -> None:
        latest.is_crowned |= latest.id == tournament.id

    if champion.id:
        app.standings(home).member(champion.id).update_if_readable(add_title)
    tournament_of(app, home).update(note)


def _announce_early_end(app: App, home: int) -> None:
    """Its entrants were promised a call. It is noted first, so nobody is told twice."""

    def note(latest: Tournament) -> bool:
        is_news = bool(latest.ending) and not latest.is_announced
        latest.is_announced |= is_news
        return is_news

    updated = tournament_of(app, home).update(note)
    tournament = updated.value
    tables_say_it = tournament.final or (tournament.stages and tournament.ending is Ending.CANCELLED)
    if updated.answer and not tables_say_it:
        write_to_entrants(app, tournament, screens.news)


def write_to_entrants(app: App, tournament: Tournament, news: Callable[[Tournament], str]) -> None:
    for entrant in tournament.entrants:
        if not entrant.has_left:
            with speaking(_speaker(app, entrant).language):
                app.telegram.say(Place(entrant.id), screens.to_entrant(tournament, news(tournament)))


def _concerns_us(event: object, table: Table) -> bool:
    has_leaver = isinstance(event, TableChanged) and any(seat.has_left for seat in table.seats)
    return isinstance(table.venue, InTournament) and (
        has_leaver or (isinstance(event, Result) and bool(event.final))
    )


@on_event(NAME, _concerns_us)
def hear_from_table(app: App, stored: StoredTable, event: Result | TableChanged) -> None:
    """An alarm does what follows, since that may be to deal again at this very table."""
    table, home, index = stored.table, stored.id.chat, stored.id.number - FIRST_TABLE

    def note(tournament: Tournament) -> None:
        if table.venue != _venue(tournament, index) or not tournament.is_on:
            return
        for seat in table.seats:
            if (
                seat.has_left
                and (entrant := tournament.entrant(seat.id))
                and entrant.left_in < len(tournament.stages)
            ):
                rounds.withdraw(tournament, seat.id)
        if isinstance(event, Result) and event.version > table.lobby.version:
            rounds.record(tournament, index, event.final, event.absent, time.time())

    tournament_of(app, home).update_if_readable(note)
    app.wake(f"{NAME}:{home}", time.time())
