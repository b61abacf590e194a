"""Words the deal of the day: one person's result beside the `hard` computer's, and their streak."""

from datetime import UTC, datetime

from bot.table.daily import DAY
from bot.table.state import Daily, DailyResult, Finish
from bot.words.text import _, bold, dotted, lines, ngettext, signed


def daily_label() -> str:
    return _("Deal of the day")


def _date(day: int) -> str:
    return f"{datetime.fromtimestamp(day * DAY, UTC):%Y-%m-%d}"


def daily_heading(day: int) -> str:
    return dotted(bold(f"📅 {daily_label()}"), _date(day))


def finish_text(finish: Finish) -> str:
    return _("place {place}, score {points}").format(place=finish.place, points=signed(finish.points))


def par_line(daily: Daily) -> str:
    return _("A hard computer with the same cards: {result}").format(result=finish_text(daily.par))


def next_daily(day: int) -> str:
    return _("The next one is from {date}, 00:00 UTC.").format(date=_date(day + 1))


def cost_of_giving_up(daily: Daily) -> str:
    text = _("The deal of {date} is not dealt again, and giving it up breaks your streak.")
    return text.format(date=_date(daily.day))


def daily_result(result: DailyResult) -> str:
    daily, finish = result.daily, result.finish
    if not finish:
        return lines(
            daily_heading(daily.day), _("You were dealt it, and have not finished it."), next_daily(daily.day)
        )
    if finish.points == daily.par.points:
        verdict = _("You matched it.")
    else:
        verdict = _("You beat it!") if finish.points > daily.par.points else _("It did better this time.")
    streak = ngettext("🔥 Streak: {n} day", "🔥 Streak: {n} days in a row", daily.streak)
    return lines(
        daily_heading(daily.day),
        _("You: {result}").format(result=bold(finish_text(finish))),
        par_line(daily),
        verdict,
        streak.format(n=daily.streak),
        next_daily(daily.day),
    )
