"""A tournament's one message in its group: the sign-up, the standings, and at last the champion."""

from bot.app.live_messages import Wanted
from bot.chat.buttons import Press, Verb, page_link
from bot.chat.podium import Finisher, Podium
from bot.chat.screen import Button, PublicScreen, button_rows
from bot.features.tournament.arguments import EXAMPLE
from bot.features.tournament.pairing import FIRST_PLACE
from bot.features.tournament.rounds import time_for_stragglers
from bot.features.tournament.state import FEWEST, MOST, Ending, Standing, Tournament, table_id
from bot.games import WORDS
from bot.games.keyboard import Style
from bot.table.choices import local_time
from bot.table.clock import MINUTE
from bot.table.ids import PageKey, TableId
from bot.table.state import Table
from bot.table.venues import HOUR
from bot.text import (
    LONGEST_MESSAGE,
    _,
    bold,
    code,
    count_points,
    dotted,
    folded,
    length,
    lines,
    paragraphs,
    pgettext,
    signed,
)
from bot.words.kinds import round_name
from bot.words.lobby import changed_prices, pace_name
from bot.words.names import written
from bot.words.presets import preset_name
from bot.words.refusals import limit_reached
from bot.words.result import tournament_cancelled
from engine import GAMES

MOST_UNFOLDED = 16


def button(tournament: Tournament, home: int, label: str, detail: str, style: Style = "") -> Button:
    return Button(
        label, str(Press(TableId(home), Verb.TOURNAMENT, tournament.id, detail=detail)), style=style
    )


def message(tournament: Tournament, home: int, bot: str, app_url: str) -> Wanted:
    screen = PublicScreen(text(tournament), _rows(tournament, home, bot, app_url))
    picture = (podium, tournament.language) if (podium := _podium(tournament)) else None
    return Wanted(tournament.place, screen, tournament.id, True, tournament.is_on, picture)


def heading(tournament: Tournament) -> str:
    choices = tournament.choices
    preset = preset_name(GAMES[choices.game], tournament.preset)
    title = bold(pgettext("heading", "Tournament"))
    return dotted(title, WORDS[choices.game].title(), preset, pace_name(choices.pace))


def text(tournament: Tournament) -> str:
    if not tournament.stages:
        return paragraphs(heading(tournament), news(tournament) or _sign_up(tournament))
    top = paragraphs(heading(tournament), news(tournament), _final(tournament))
    rules = _rules(tournament) * tournament.is_on
    rows = [_row(tournament, place, row) for place, row in enumerate(tournament.standings(), 1)]
    while length(lines(top, rules, *rows)) > LONGEST_MESSAGE - 100:
        rows[-2:] = ["…"]
    rest = rows[MOST_UNFOLDED:]
    standings = lines(
        bold(pgettext("heading", "Standings")), *rows[:MOST_UNFOLDED], folded(*rest) * bool(rest)
    )
    return paragraphs(top, standings, rules)


def to_entrant(tournament: Tournament, text: str) -> PublicScreen:
    """For a private chat, so it names the group."""
    title = dotted(heading(tournament), written(tournament.title))
    return PublicScreen(lines(title, text))


def when_it_starts(tournament: Tournament) -> str:
    if tournament.starts_at:
        there = local_time(tournament.starts_at, tournament.utc_offset)
        when = f'<tg-time unix="{int(tournament.starts_at)}" format="r">{there:%F}</tg-time>'
        text = _("It starts by itself at {time} ({when}).").format(time=f"{there:%H:%M %Z}", when=when)
        short = _("With fewer than {n} people by then, it waits an hour for more.").format(n=FEWEST)
        return lines(text, short * (len(tournament.entrants) < FEWEST))
    if opener := tournament.entrant(tournament.opener):
        return _("{name} or an admin taps Start when all are here.").format(name=written(opener.name))
    return _("Its opener or an admin taps Start when all are here.")


def what_changed(tournament: Tournament) -> str:
    return lines(_("The sign-up has been changed."), when_it_starts(tournament))


def _sign_up(tournament: Tournament) -> str:
    names = ", ".join(written(each.name) + " ⏳" * each.is_on_the_way for each in tournament.entrants)
    while length(names) > LONGEST_MESSAGE // 2:
        names = names.rpartition(", ")[0]
    on_the_way = any(each.is_on_the_way for each in tournament.entrants)
    return paragraphs(
        changed_prices(Table(0, tournament.choices)),
        _("You play in your private chat with me, and I call you to each round."),
        lines(_("Its opener can name a game, a pace, a time or the rounds:"), code(EXAMPLE)),
        _rules(tournament),
        lines(
            bold(_("Players: {n}").format(n=len(tournament.entrants))),
            names,
            _("⏳ I cannot write to them yet. Tap Join, and then Start in the private chat.") * on_the_way,
        ),
        lines(
            _("Tap Join to play. It takes {fewest} to {most} people.").format(fewest=FEWEST, most=MOST),
            when_it_starts(tournament),
        ),
    )


def _rules(tournament: Tournament) -> str:
    seconds = int(time_for_stragglers(tournament))
    limit = (
        _("{n} min").format(n=seconds // MINUTE)
        if seconds < HOUR
        else _("{n} hours").format(n=seconds // HOUR)
    )
    return folded(
        _("Rounds: {rounds} · deals in each: {deals}. The best four then play a final.").format(
            rounds=tournament.rounds, deals=tournament.deals
        ),
        _("First at a table gets {n} points and last gets none, in equal steps.").format(n=FIRST_PLACE),
        _("A tie goes to the higher total of the deals, in brackets, and then to whoever joined first."),
        _("A tie in the final goes by the standings."),
        _("💤 If a computer has your seat when a round ends, you get no points and miss the final."),
        _(
            "Once half of the tables have finished, the rest have {limit}. Then computers finish the deal."
        ).format(limit=limit),
    )


def news(tournament: Tournament) -> str:
    """Empty during the sign-up."""
    match tournament.ending:
        case Ending.CANCELLED:
            return tournament_cancelled()
        case Ending.MONTHLY_LIMIT:
            return lines(tournament_cancelled(), limit_reached(tournament.limited_until))
        case Ending.NEVER_STARTED if tournament.starts_at:
            return _("Fewer than {n} people joined, so it is called off.").format(n=FEWEST)
        case Ending.NEVER_STARTED:
            return _("Nobody started it for a week, so it is called off.")
        case Ending.PLAYED if podium := tournament.podium():
            return bold(_("🏆 {name} is the champion").format(name=written(podium[0][0].name)))
        case Ending.PLAYED:
            return _("Nobody played to the end, so there is no champion.")
    if not tournament.stages:
        return ""
    name = bold(round_name(0 if tournament.final else len(tournament.stages), tournament.rounds))
    playing = sum(not table.scores for table in tournament.tables)
    return lines(
        dotted(name, _("tables playing: {n}").format(n=playing) if playing else _("a short break")),
        _("Latecomers can still tap Join.") * tournament.takes_entrants,
    )


def _final(tournament: Tournament) -> str:
    if not (final := tournament.final) or tournament.ending is Ending.CANCELLED:
        return ""
    if not tournament.ending:
        return ", ".join(written(tournament.entrants[number].name) for number in final.entrants)
    podium = tournament.podium()
    rows = (dotted(f"{at}. {written(who.name)}", signed(total)) for at, (who, total) in enumerate(podium, 1))
    has_tie = len({total for _who, total in podium}) < len(podium)
    finalists = (tournament.entrants[number] for number in final.entrants)
    absent = [f"💤 {written(each.name)}" for each in finalists if all(each is not who for who, _n in podium)]
    return lines(*rows, *absent, _("A tie in the final goes by the standings.") * has_tie)


def _row(tournament: Tournament, place: int, row: Standing) -> str:
    entrant = tournament.entrants[row.number]
    where = [
        _("Table {n}").format(n=at)
        for at, table in enumerate(tournament.tables, 1)
        if row.number in table.entrants and not (table.scores or tournament.ending or tournament.final)
    ]
    return dotted(
        f"{place}. {written(entrant.name)}" + " 💤" * (row.was_absent and not entrant.has_left),
        f"{count_points(row.points)} ({signed(row.total)})",
        *([pgettext("a player has", "left")] if entrant.has_left else where),
    )


def _rows(tournament: Tournament, home: int, bot: str, app_url: str) -> list[list[Button]]:
    if not tournament.is_on:
        return []
    watch = []
    for at, table in enumerate(tournament.tables):
        label = _("Open table") if tournament.final else _("Open table {n}").format(n=at + 1)
        if table.secret and not table.scores:
            link = page_link(bot, PageKey(table_id(home, at), table.secret), tournament.has_main_app)
            press = Press(table_id(home, at), Verb.WATCH)
            watch.append(Button(label, url=link) if app_url else Button(label, str(press)))
    end = button(tournament, home, _("End tournament"), "end")
    leave = button(tournament, home, pgettext("button", "Leave"), "leave")
    join = button(tournament, home, pgettext("button", "Join"), "join", "primary")
    start = button(tournament, home, pgettext("button", "Start"), "start", "success")
    # After the last round has begun, Join still leads an entrant to their table.
    is_awaited = any(each.is_on_the_way and not each.has_left for each in tournament.entrants)
    last = [join] * (tournament.takes_entrants or is_awaited) + [start] * (not tournament.stages)
    return [*button_rows(*watch), *button_rows(end, leave), *button_rows(*last)]


def _podium(tournament: Tournament) -> Podium | None:
    placed = tournament.podium()
    if not (tournament.has_picture and placed):
        return None
    finishers = tuple(Finisher(place, who.name, total) for place, (who, total) in enumerate(placed, 1))
    return Podium(tournament.choices.game, tournament.preset, finishers, (), is_tournament=True)
