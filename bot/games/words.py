"""The interface by which a game supplies its words. It is given views, never a state.

`names` are the players by seat, ready to go into a message.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeAlias

from bot.text import _, count_points, signed
from engine.game import Move, Reason, Rules, SeatView, Setting, View

Names: TypeAlias = Sequence[str]


def tie_break(
    leaders: Sequence[int], totals: Sequence[int], names: Names, count: Callable[[int], str] = count_points
) -> str:
    """The `match_note` for a tie between these seats, if there are any."""
    if not leaders:
        return ""
    return _("{names} are level on {points}, so another deal breaks the tie.").format(
        names=", ".join(names[seat] for seat in leaders), points=count(totals[leaders[0]])
    )


class GameWords(ABC, Generic[Rules, Move, View]):
    """One game's words. It only words what the engine works out."""

    # Before the deal

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def pitch(self, command: str) -> str:
        """What the command deals, in one short line."""

    @abstractmethod
    def switch_label(self, switch: str, value: Setting) -> str: ...

    def price_label(self, price: str) -> str:
        """The name of a house rule in `Menu.prices`, in at most 12 letters."""
        raise KeyError(price)

    @abstractmethod
    def summary(self, rules: Rules, seats: int, goal: str) -> str:
        """What a table of this size will get, for the lobby. `goal` says how long the match is."""

    @abstractmethod
    def rules_page(self, rules: Rules, seats: int) -> str: ...

    @abstractmethod
    def match_goal(self, rules: Rules) -> str:
        """Such as `first to 10`. Empty for a match of one deal."""

    def total(self, rules: Rules, points: int) -> str:
        """A seat's running total in a match."""
        return count_points(points)

    def score(self, rules: Rules, points: int) -> str:
        """What a deal adds to that total."""
        return signed(points)

    # In public, from an onlooker's view

    @abstractmethod
    def seat_note(self, view: View, seat: int) -> str: ...

    @abstractmethod
    def board(self, view: View, names: Names) -> str:
        """What lies on the table, and the latest moves."""

    @abstractmethod
    def log(self, view: View, names: Names) -> list[str]:
        """A line for every turn so far."""

    @abstractmethod
    def ending(self, view: View, names: Names) -> str:
        """How the deal ended."""

    @abstractmethod
    def left_with(self, view: View, seat: int) -> str:
        """What goes under a seat's score in the result."""

    def why_no_rejoining(self, rules: Rules) -> str:
        """In a knock-out that goes on, why somebody who has never rejoined may not."""
        return ""

    def match_note(self, rules: Rules, totals: Sequence[int], deals: int, names: Names) -> str:
        """Why the match goes on after so many deals, if it should have ended.

        Both lists are of the match's seats.
        """
        return ""

    def sheet_note(self) -> str:
        """What a score sheet's points are, if they are not what decides a match."""
        return ""

    # In private, from the player's own view

    @abstractmethod
    def card_label(self, card: Any) -> str: ...

    @abstractmethod
    def situation(self, view: View, names: Names) -> str:
        """What the mover has to go on, beside their cards."""

    def holding(self, view: View) -> str:
        """The hand as text."""
        return self.peek(view)

    def peek(self, view: View) -> str:
        """The hand in a pop-up, in about 150 characters."""
        return " ".join(map(self.card_label, view.hand))

    @abstractmethod
    def confirmation(self, move: Move, view: View, names: Names) -> str:
        """For the player who has just made the move. The view is from after it."""

    def refusal(self, reason: str, view: View) -> str:
        """The reason of an `IllegalMove`, or of `Game.early_objection`, in the game's own words."""
        return _("Wait for your turn.") if reason == "not your turn" else _("You cannot play that now.")

    @abstractmethod
    def move_label(self, move: Move, view: View, names: Names) -> str:
        """For the button of a hinted move."""

    @abstractmethod
    def move_name(self, move: Move) -> str:
        """A few words for a move that was made for this player, to go in a list."""

    @abstractmethod
    def why(self, view: View, move: Move) -> str:
        """A few true words in favour of a hinted move."""

    def worded(self, reason: Reason[Any]) -> str:
        """A reason that the game's coach gives in a review."""
        return reason.code

    @abstractmethod
    def warnings(self, view: View, names: Names, picked: Sequence[Any]) -> list[str]:
        """What the mover risks, for a table that gives hints."""

    @abstractmethod
    def lesson(self, rule: str) -> str:
        """What the game's lesson says at the step that teaches this rule."""

    def asks_first(self, move: Move) -> bool:
        """Whether a move is too grave for one tap, so that a hint names it and gives it no button."""
        return False

    def takes_thought(self, view: View) -> bool:
        """Whether a hint could help the mover."""
        return len(view.moves) > 1

    def most_picks(self, view: View) -> int:
        """One more pick puts the earliest back."""
        return len(view.hand)


AnyWords: TypeAlias = GameWords[Any, Any, SeatView]
