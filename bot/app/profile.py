"""What is kept about one person, across chats."""

from bot.structs import Frozen, Mutable
from bot.table.kinds import Daily, Finish


class DailyResult(Frozen):
    """How far one person has got with a deal of the day."""

    daily: Daily
    finish: Finish | None = None
    """None while they play, and if they gave up."""


class Profile(Mutable):
    """A person's chosen language, the chats where they have played, and their last deal of the day."""

    language: str = ""
    """Chosen with /language in the private chat."""
    chats: list[int] = []
    """Wherever something may be stored about them, so that /forget needs no scan. The latest is last."""
    last_daily: DailyResult | None = None
    guests: list[int] = []
    """Whose profiles list this person's private chat, because they have followed a link to a table there."""
    to_erase: list[int] = []
    """The chats that /forget has yet to get through."""
    erased_at: float = 0
    """When it took its latest step, if it has more to take."""

    def note_chat(self, home: int) -> None:
        self.chats = [*(chat for chat in self.chats if chat != home), home]

    def note_daily(self, result: DailyResult) -> None:
        """A day's first finish stands."""
        last = self.last_daily
        if not last or (last.daily.day, bool(last.finish)) < (result.daily.day, bool(result.finish)):
            self.last_daily = result

    def daily_on(self, day: int) -> DailyResult | None:
        return self.last_daily if self.last_daily and self.last_daily.daily.day == day else None

    def streak_until(self, day: int) -> int:
        """The days in a row, ending with this one, whose deals they finished."""
        result = self.daily_on(day)
        return result.daily.streak if result and result.finish else 0
