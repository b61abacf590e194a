"""Reactions, which rise from their sender's seat on every page, and never reach the chat."""

from bot.games.page import Object
from bot.page.requests import BadRequest
from bot.page.state import PageState, Reaction
from bot.table.seats import require_seat
from bot.table.state import Table

EMOJI = ("👍", "👏", "😂", "😮", "😭", "🎉")
PAUSE = 3
"""Seconds between one person's reactions."""
SHOWN_FOR = 10


def react(page: PageState, table: Table, person: int, emoji: object, now: float) -> None:
    """One that comes too soon after the last is dropped. Raises `BadRequest` or `Refusal`."""
    if not isinstance(emoji, str) or emoji not in EMOJI:
        raise BadRequest(f"a reaction is one of {' '.join(EMOJI)}")
    require_seat(table, person)
    # A second less than the page waits, since the last may have been slower on its way than this.
    if person not in page.reactions or now >= page.reactions[person].at + PAUSE - 1:
        page.reactions[person] = Reaction(emoji, now)


def reactions_json(page: PageState, table: Table, person: int, now: float) -> Object:
    has_company = table.seat_of(person) and len(table.people) > 1
    return {
        "offered": list(EMOJI) if has_company else [],
        "pause": PAUSE,
        "sent": [
            {"seat": number, "emoji": sent.emoji, "at": sent.at}
            for number, seat in enumerate(table.seats)
            if (sent := page.reactions.get(seat.id)) and now < sent.at + SHOWN_FOR
        ],
    }
