"""The message that answers /daily in a group."""

from collections.abc import Sequence

from bot.chat.screen import Button, PublicScreen
from bot.table.names import distinct
from bot.table.state import DailyResult
from bot.words.daily import daily_heading, finish_text, par_line
from bot.words.names import written
from bot.words.text import _, bold, dotted, lines, paragraphs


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
