"""The deal of the day: playing it in the private chat, each person's streak, and a group's list."""

import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeGuard

from msgspec.structs import replace

from bot.app.app import App
from bot.app.context import Context
from bot.app.declarations import on_command, on_link
from bot.app.documents import Unreadable
from bot.app.events import DealStarted, Published, Result
from bot.app.page_calls import on_page_action
from bot.app.profile import DailyResult, Profile
from bot.app.requests import beside_table, respond
from bot.app.solo import deal_alone, has_agreed, on_solo_button
from bot.app.standings import Member, Standings
from bot.app.stored import StoredTable
from bot.app.subscribers import on_event
from bot.chat.buttons import daily_link, group_of_daily_link
from bot.chat.inputs import Command, Request
from bot.chat.reply import Reply
from bot.chat.screen import Button, PublicScreen
from bot.chat.screens.start import DAILY
from bot.features.daily.deal import PlayDaily
from bot.games.page import Object
from bot.table.ids import TableId, is_private
from bot.table.intents import Intent, Person
from bot.table.kinds import Daily, day_of
from bot.table.names import distinct
from bot.text import N_, _, bold, dotted, lines, paragraphs
from bot.words.kinds import daily_heading, daily_result, finish_text, par_line
from bot.words.names import written

MOST_LISTED = 40
"""The members whom the group's standings have seen last. Each costs two reads."""


@on_command("daily", N_("The deal of the day"), order=30, stores_name=True, opens_table=True)
def daily(app: App, command: Command, table: TableId) -> None:
    (play_daily if is_private(command.chat) else _list_results)(app, command, table)


@on_link(lambda start: group_of_daily_link(start) is not None, stores_name=True, opens_table=True)
def follow_link(app: App, command: Command, table: TableId) -> None:
    """Whoever follows a group's link is listed there, if Telegram says that they belong to it."""
    group = group_of_daily_link(command.argument)
    if group and app.telegram.is_member(group, command.sender.id):
        with suppress(Unreadable):  # no reason to keep anybody from playing
            home = app.home_of(group)
            app.note_chat(command.sender.id, home)
            _note_member(app.standings(home), command.sender.person)
    play_daily(app, command, table)


@on_solo_button(DAILY)
def play_daily(app: App, request: Request, table: TableId) -> None:
    intent, result = _today(app, request.sender.person)

    def handle(context: Context) -> Reply:
        kind = context.table.kind
        is_the_same = isinstance(kind, Daily) and kind.day == intent.day
        if result and not (is_the_same and context.table.in_match):
            return Reply(page=PublicScreen(daily_result(result.daily, result.finish)))
        return deal_alone(
            context, request, replace(intent, ends_match=has_agreed(request)), DAILY, is_the_same
        )

    respond(app, request, table, handle)


@on_page_action("daily")
def play_on_page(app: App, by: Person, body: Object) -> Intent:
    return _today(app, by)[0]


def _today(app: App, person: Person) -> tuple[PlayDaily, DailyResult | None]:
    """The intent to play today's deal, and how far this person has got with it."""
    # Each topic of a private chat has a table, and those outlast /forget.
    day, tables = day_of(time.time()), app.tables_in(person.id)
    profile = _up_to_date(app, person.id, tables)
    result = profile.daily_on(day)
    is_dealt = bool(result) or any(stored.table.last_daily >= day for stored in tables)
    return PlayDaily(person, day, app.daily_secret, profile.streak_until(day - 1), is_dealt), result


def _up_to_date(app: App, person: int, tables: Iterable[StoredTable]) -> Profile:
    """Their profile, with the results that still wait at these tables of theirs, which were read first."""
    profile = app.profile(person).get_or_blank()
    for event in (pending.event for stored in tables for pending in stored.events):
        if _is_daily(event) and person in (results := _results(event)):
            profile.note_daily(results[person])
    return profile


def _is_daily(event: Published) -> TypeGuard[DealStarted | Result]:
    return isinstance(event, DealStarted | Result) and isinstance(event.kind, Daily)


def _results(event: DealStarted | Result) -> dict[int, DailyResult]:
    assert isinstance(event.kind, Daily)
    if isinstance(event, DealStarted):
        return dict.fromkeys(event.people, DailyResult(event.kind))
    return {part.id: DailyResult(event.kind, event.finishes[0]) for part in event.people if part.id}


@on_event("daily", lambda event, table: _is_daily(event))
def note_in_profile(app: App, stored: StoredTable, event: DealStarted | Result) -> None:
    for person, result in _results(event).items():
        app.profile(person).update_if_readable(partial(Profile.note_daily, result=result))


@beside_table
def _list_results(app: App, command: Command, table: TableId) -> Reply:
    standings, day = app.standings(table.chat), day_of(time.time())
    if command.sender.id:
        _note_member(standings, command.sender.person)
    results = []
    for member in sorted(standings.members(), key=lambda each: each.seen)[-MOST_LISTED:]:
        own_table = app.table(TableId(member.id)).find()
        result = _up_to_date(app, member.id, filter(None, [own_table])).daily_on(day)
        # Telegram does not always tell of somebody's return.
        if result and (not member.has_left or app.telegram.is_member(command.chat, member.id)):
            results.append((member.name, result))
    return Reply(page=daily_page(day, results, daily_link(app.bot, command.chat)))


def _note_member(standings: Standings, person: Person) -> None:
    def note(member: Member) -> None:
        member.enrol(person.id, person.name)
        member.seen, member.has_left = time.time(), False

    standings.member(person.id).update(note)


def daily_page(day: int, results: Sequence[tuple[str, DailyResult]], link: str) -> PublicScreen:
    """`results` are the members who have been dealt this day's deal, each with their name."""
    shown: list[str] = []
    rows = []
    for name, result in sorted(results, key=lambda pair: _best_first(pair[1])):
        shown.append(distinct(name, shown))
        if result.finish:
            how = dotted(finish_text(result.finish), f"🔥 {result.daily.streak}")
        else:
            how = _("not finished")
        rows.append(dotted(bold(written(shown[-1])), how))
    text = paragraphs(
        daily_heading(day),
        lines(*rows, par_line(results[0][1].daily)) if results else _("Nobody here has played it yet."),
        _("Everybody gets the same hand of Thirteen, once. Play by this button, and you are listed here."),
    )
    return PublicScreen(text, [[Button(_("Play today's deal"), url=link, style="success")]])


def _best_first(result: DailyResult) -> tuple[int, ...]:
    return (0, -result.finish.points, result.finish.place) if result.finish else (1,)
