"""Which language a table speaks, and which each of its people does."""

from bot.structs import Mutable
from bot.text import ENGLISH


class Speaker(Mutable):
    """One person's language: that of their Telegram app, unless they have chosen another."""

    of_app: str = ENGLISH
    chosen: str = ""

    @property
    def language(self) -> str:
        return self.chosen or self.of_app


class Languages(Mutable):
    """A table's copy of the languages that it needs, so that no move has to look one up."""

    table: str = ""
    is_chosen: bool = False
    """Somebody chose the table's with /language, so the next opener's does not replace it."""
    people: dict[int, Speaker] = {}

    def of(self, person: int) -> str:
        return (self.people.get(person) or Speaker()).language

    def chosen_by(self, person: int) -> str:
        return self.people[person].chosen if person in self.people else ""
