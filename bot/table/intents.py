"""What somebody wants of a table. Every command, button and alarm that can change a table becomes one."""

from dataclasses import dataclass

from bot.fields import Fields
from bot.table.state import DailyResult, Pace
from engine.game import Setting


@dataclass(frozen=True)
class Person:
    """Whoever is asking, as their front end vouches for them."""

    id: int
    """0 for somebody anonymous, who can open or end a game but cannot sit down."""
    name: str = ""
    """Already made short and inert by `names.tidy`."""
    is_admin: bool = False
    full_name: str = ""
    """Inert too, but not cut short, so that people whose names begin alike can be told apart."""


NOBODY = Person(0)


class Intent(Fields):
    """The base of all intents. Any that is accepted also shows its sender to be present."""

    by: Person


class Attend(Intent):
    """Be marked as present, and nothing more."""


class Tick(Intent):
    """Let whatever has fallen due happen."""

    by: Person = NOBODY
    is_background: bool = False
    """Nobody is waiting for the answer, so computers may think for longer."""


class Open(Intent):
    """Open a lobby for a game and sit down, or change the game of the lobby that is open."""

    game: str
    preset: str | None = None
    """None is whatever the table played last."""
    length: int | None = None
    """How long the match is to be, in the game's own measure: points or deals."""


class Invite(Open):
    """Open a lobby that people reach by a link."""


class PlayAlone(Intent):
    """Be dealt a game against computers at once, with no lobby."""

    game: str
    tap: str = ""
    ends_match: bool = False
    """They have agreed to lose the match that is on."""


class Learn(Intent):
    """Be dealt the lesson of a game."""

    game: str
    ends_match: bool = False


class Today(Fields):
    """The deal of the day, and what is known of one person's goes at it."""

    day: int
    secret: str
    """From which the day's deal is made."""
    streak: int = 0
    """The days in a row that they had finished by yesterday."""
    result: DailyResult | None = None
    is_dealt: bool = False
    """They have had this deal already. The result may have been forgotten since."""


class PlayDaily(Intent):
    """Be dealt the deal of the day."""

    today: Today
    ends_match: bool = False


class LeaveLesson(Intent):
    """Stop a lesson, and clear the table."""


class SetLink(Intent):
    """Close the table's link, or open it again."""

    is_open: bool


class Join(Intent):
    """Sit down now if there is a lobby with room, and otherwise go on the waiting list."""

    tap: str = ""
    """An id that the bot did not choose, to be mixed into the shuffle."""


class Leave(Intent):
    """Give up one's seat. In a match, a computer plays it."""


class AddComputer(Intent):
    """Seat one more computer in the lobby."""


class RemoveComputer(Intent):
    """Take the last computer out of the lobby."""


class SetLevel(Intent):
    """Choose how well one computer plays."""

    computer: int
    level: str


class SetHints(Intent):
    """Turn hints on or off for games between people."""

    on: bool


class SetRotation(Intent):
    """Choose whether whoever comes last gives up their seat to somebody who is waiting."""

    on: bool


class SetPreset(Intent):
    """Choose another preset of the lobby's game."""

    preset: str


class SetSwitch(Intent):
    """Change one option of the lobby's rules."""

    switch: str
    value: Setting


class SetPrice(Intent):
    """Change one of the house rules of the lobby's preset."""

    price: str
    value: int


class ResetPrices(Intent):
    """Go back to the preset's own prices."""


class SetPace(Intent):
    """Choose how long a turn may take."""

    pace: Pace


class Deal(Intent):
    """Start the match."""

    tap: str = ""
    fill_seats: bool = False
    """Seat computers if there are too few players."""


class DealAgain(Intent):
    """Start the match's next deal."""

    turn: int
    """The table's counter as the sender saw it, so that asking twice counts once."""
    tap: str = ""


class Rejoin(Intent):
    """Come back into a knock-out match, after the deal that put one out."""


class Rematch(Intent):
    """Deal again, to the players of the match that has just ended and by the same rules."""

    turn: int
    tap: str = ""
    with_changes: bool = False
    """Open a lobby with them instead."""


class Play(Intent):
    """Make a move."""

    move: object
    turn: int


class PlayShortcut(Intent):
    """Make all the moves that the game offers as one, such as laying every set."""

    turn: int


class PlayAhead(Intent):
    """Choose a move before one's turn comes, or with None take that choice back."""

    move: object | None
    moved_at: int
    """The seat's `moved_at` as the sender saw it."""


class SetAutoPass(Intent):
    """Be passed for, from now on, whenever one cannot play; or be asked again."""

    on: bool


class Pause(Intent):
    """Stop the clock and the play."""


class Resume(Intent):
    """Go on after a pause."""


class Remove(Intent):
    """Take somebody else off the table, for the rest of this match."""

    person: int


class End(Intent):
    """Close the lobby, or stop the match. An endless one gets its result."""

    turn: int | None = None
    """The table's counter, if the sender meant to stop just there."""


class Forget(Intent):
    """Erase all that the table holds about a person, except a seat that they still hold."""

    person: int
