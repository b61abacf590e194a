"""Words what differs between the kinds of match, such as a lesson's name or a daily deal's result."""

from datetime import UTC, datetime

from bot.table.deal import Deal
from bot.table.kinds import DAY, AnyKind, Daily, Endless, Finish, Fixed, Lesson, Round, finishes_of
from bot.text import _, bold, count_deals, dotted, lines, ngettext, pgettext, signed


class KindWords:
    """The words of an ordinary match. Each other kind states only what differs."""

    def name(self, deal: Deal) -> str:
        """It takes the place of the preset and the deal's number."""
        return ""

    def rules_note(self) -> str:
        return ""

    def clock_note(self) -> str:
        """It has `{when}` for the kind's time limit."""
        return ""

    def what_follows(self, is_over: bool) -> str:
        """After a deal, if that needs no tap."""
        return ""

    def cost_of_giving_up(self) -> str:
        """Empty if it costs no more than any match."""
        return ""

    def upshot(self, deal: Deal) -> str:
        """What the finished deal came to, beside the scores."""
        return ""

    def rematch(self) -> str:
        return pgettext("button", "Rematch")


class _EndlessWords(KindWords):
    def rules_note(self) -> str:
        return _("The match goes on deal after deal, with running totals, until the host ends it.")


class _LessonWords(KindWords):
    def name(self, deal: Deal) -> str:
        return pgettext("heading", "Lesson")

    def upshot(self, deal: Deal) -> str:
        return lines(
            _("🎓 That is enough to play."),
            _("In a real deal you choose: tap a ready-made move, tap cards to find others, or tap Hint."),
        )


class _DailyWords(KindWords):
    def __init__(self, daily: Daily) -> None:
        self._daily = daily

    def name(self, deal: Deal) -> str:
        return daily_label()

    def cost_of_giving_up(self) -> str:
        text = _("The deal of {date} is not dealt again, and giving it up breaks your streak.")
        return text.format(date=_date(self._daily.day))

    def upshot(self, deal: Deal) -> str:
        return daily_result(self._daily, finishes_of(deal)[0])

    def rematch(self) -> str:
        return _("Rematch, with new cards")


class _RoundWords(KindWords):
    def __init__(self, kind: Round) -> None:
        self._round = kind

    def name(self, deal: Deal) -> str:
        number = _("deal {n} of {deals}").format(n=deal.number, deals=self._round.deals)
        return dotted(round_name(self._round.number, self._round.rounds), number)

    def rules_note(self) -> str:
        return _("In this tournament, the highest total after {deals} wins the round.").format(
            deals=count_deals(self._round.deals)
        )

    def clock_note(self) -> str:
        text = _("⏱ The other tables are waiting. Computers will finish this round {when}.")
        return text * self._round.is_hurried

    def what_follows(self, is_over: bool) -> str:
        if not is_over:
            return _("The next deal follows in a moment.")
        if not self._round.number:
            return _("That was the final. The tournament's message in the group names the champion.")
        if self._round.number < self._round.rounds:
            return _("I will call you here when the next round begins. The standings are in the group.")
        return _("I will call the best four here for the final. The rest can watch it from the group.")


def round_name(number: int, rounds: int) -> str:
    return _("Round {n} of {rounds}").format(n=number, rounds=rounds) if number else _("The final")


def kind_words(kind: AnyKind) -> KindWords:
    match kind:
        case Fixed():
            return KindWords()
        case Endless():
            return _EndlessWords()
        case Lesson():
            return _LessonWords()
        case Daily():
            return _DailyWords(kind)
        case Round():
            return _RoundWords(kind)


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


def next_daily() -> str:
    return _("There is a new one every day, from 00:00 UTC.")


def daily_result(daily: Daily, finish: Finish | None) -> str:
    if not finish:
        return lines(
            daily_heading(daily.day), _("You were dealt it, and have not finished it."), next_daily()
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
        next_daily(),
    )
