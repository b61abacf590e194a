"""What a group remembers from match to match: ratings, records of deals, and who waits for the next game."""

from bot.app.app import App
from bot.app.declarations import on_forget, on_member_left
from bot.app.standings import Member
from bot.features.standings import counting, nextgame, rankings, records

__all__ = ["counting", "nextgame", "rankings", "records"]


@on_forget
def erase(app: App, home: int, person: int) -> None:
    app.standings(home).erase(person)


@on_member_left
def note_left(app: App, home: int, person: int) -> None:
    """They are not called to the group's next game, nor listed by its /daily."""

    def leave(member: Member) -> None:
        member.has_left = bool(member.id)

    standings = app.standings(home)
    standings.member(person).update(leave)
    standings.roster.update(lambda roster: roster.remove(person))
