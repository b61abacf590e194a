"""What is kept about one person, across chats."""

from dataclasses import dataclass, field

from bot.table.state import DailyResult

MOST_CHATS = 500


@dataclass
class Profile:
    """A person's chosen language, the chats where they have played, and their last deal of the day."""

    language: str = ""
    """Chosen with /language in the private chat."""
    chats: list[int] = field(default_factory=list)
    """Wherever something may be stored about them, so that /forget needs no scan. The latest is last."""
    last_daily: DailyResult | None = None

    def note_chat(self, home: int) -> None:
        self.chats = [*(chat for chat in self.chats if chat != home), home][-MOST_CHATS:]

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
