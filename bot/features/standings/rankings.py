"""/top and /stats."""

import time
from collections.abc import Iterable, Sequence

from bot.app.app import App
from bot.app.declarations import Where, Who, on_command
from bot.app.requests import beside_table
from bot.app.standings import Member, Tally
from bot.app.stored import StoredTable
from bot.app.transaction import handle_events
from bot.app.which_table import has_played_there, tables_of
from bot.chat.inputs import Command
from bot.chat.reply import Reply
from bot.chat.screen import PublicScreen
from bot.features.standings.counting import together
from bot.games import WORDS
from bot.games.cards import faces
from bot.table.choices import Period
from bot.table.ids import TableId, is_private
from bot.table.names import distinct
from bot.text import LONGEST_MESSAGE, N_, _, bold, code, dotted, length, lines, paragraphs, pgettext, signed
from bot.words.names import written
from engine.cards import parse_cards
from engine.game import Feats, places_by

RANKS_SHOWN = 8


def _played_by_link(command: Command, stored: StoredTable) -> bool:
    return stored.table.venue.has_link and has_played_there(command, stored)


def _count_waiting_results(app: App, command: Command, table: TableId) -> None:
    """A result that was reached on the page waits for an alarm, and may be at any of the tables."""
    is_own = is_private(command.chat) and not table.number
    for stored in tables_of(app, command.sender.id) if is_own else app.tables_in(table.chat):
        handle_events(app, stored)


@on_command("top", N_("This group's standings"), order=60, where=Where.GROUPS, could_mean=_played_by_link)
@beside_table
def top(app: App, command: Command, table: TableId) -> Reply:
    if is_private(table.chat) and not table.number:
        return Reply(_("Send that in a group. Here, /stats shows your own record."))
    _count_waiting_results(app, command, table)
    now = app.settings(table.chat).get_or_blank().period_of(time.time())
    return Reply(page=top_page(app.standings(table.chat).members(), now))


@on_command("stats", N_("My own record"), order=61, who=Who.NAMED)
@beside_table
def stats(app: App, command: Command, table: TableId) -> Reply:
    _count_waiting_results(app, command, table)
    person = command.sender.person
    chats = app.profile(person.id).get().chats if is_private(command.chat) else [table.chat]
    memberships = [app.standings(chat).member(person.id).get() for chat in chats]
    return Reply(page=stats_page(person.name, memberships), is_personal=True)


def top_page(members: Sequence[Member], now: Period, most: int = RANKS_SHOWN) -> PublicScreen:
    sections = []
    for game, words in WORDS.items():
        careers = [(member, member.games[game]) for member in members if game in member.games]
        periods = {
            _("this week"): [(who, career.this_week) for who, career in careers if career.week >= now.week],
            _("this month"): [
                (who, career.this_month) for who, career in careers if career.month >= now.month
            ],
            _("all time"): [(who, career.all_time) for who, career in careers],
        }
        if any(career.all_time.played for _who, career in careers):
            sections += [
                lines(dotted(bold(words.title()), period), _ranking(tallies, most) or _("No matches yet."))
                for period, tallies in periods.items()
            ]
    if length(text := paragraphs(*sections, _champions(members, most))) > LONGEST_MESSAGE:
        return top_page(members, now, most - 1)
    return PublicScreen(text or _("No match between people has been finished here yet."))


def _champions(members: Sequence[Member], most: int) -> str:
    """The latest first."""
    champions = sorted((member for member in members if member.titles), key=lambda each: -each.titles[-1])
    names = (
        written(each.name) + f" ×{len(each.titles)}" * (len(each.titles) > 1) for each in champions[:most]
    )
    return lines(bold(_("🏆 Tournament champions")), ", ".join(names)) * bool(champions)


def _ranking(tallies: Iterable[tuple[Member, Tally]], most: int) -> str:
    ranked = sorted(
        (pair for pair in tallies if pair[1].played),
        key=lambda pair: (-pair[1].rating, pair[0].name, pair[0].id),
    )
    ranks = places_by([tally.rating for _member, tally in ranked[:most]])
    shown: list[str] = []
    rows = []
    for rank, (member, tally) in zip(ranks, ranked, strict=False):
        shown.append(distinct(member.name, shown))
        won = _("won {won} of {played}").format(won=tally.won, played=tally.played)
        rows.append(dotted(f"{rank}. {written(shown[-1])}", bold(str(tally.rating)), won))
    return lines(*rows)


def stats_page(name: str, memberships: Sequence[Member]) -> PublicScreen:
    """One person's record, added up over the chats given."""
    sections = []
    for game, words in WORDS.items():
        careers = [member.games[game] for member in memberships if game in member.games]
        for kind, tallies in (
            (_("with people"), [career.all_time for career in careers]),
            (pgettext("matches played", "alone"), [career.alone for career in careers]),
        ):
            if any(tally.played for tally in tallies):
                sections.append(lines(dotted(bold(words.title()), kind), *_figures(tallies)))
    erase = _("To erase your records in every chat, send {command}.").format(command=code("/forget"))
    body = paragraphs(*sections) or _("No finished match yet.")
    return PublicScreen(paragraphs(bold(written(name)), body, erase))


def _figures(tallies: Sequence[Tally]) -> list[str]:
    feats = Feats()
    for tally in tallies:
        feats = together(feats, tally.feats)
    record = _("Played {played} · won {won} · streak {streak}").format(
        played=sum(tally.played for tally in tallies),
        won=sum(tally.won for tally in tallies),
        streak=max(tally.streak for tally in tallies),
    )
    best = faces(parse_cards(feats.cards)) if feats.points is None else signed(feats.points)
    return [
        record,
        _("Bombs: {n}").format(n=feats.bombs) if feats.bombs else "",
        _("Best hand: {best}").format(best=best) if best else "",
    ]
