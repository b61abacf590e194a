"""The interface by which a game supplies its part of the chat's screens. It is given views, never a state.

`names` are the players by seat, ready to go into a message.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias

from bot.chat.screen import Style, fitted
from bot.chat.words import _, plain
from engine.game import Move, Rules, SeatView, Setting, View

Names: TypeAlias = Sequence[str]


@dataclass(frozen=True)
class Offer:
    """A button that makes the move that it names."""

    label: str
    move: object
    style: Style = ""


@dataclass(frozen=True)
class Shortcut:
    """A button that makes all the moves of `Game.shortcut`."""

    label: str


@dataclass(frozen=True)
class EarlyOffer:
    """A button that chooses a move ahead of one's turn, or with `None` takes it back."""

    label: str
    move: object | None


@dataclass(frozen=True)
class Pick:
    """A button that picks or puts back the card at this place in the hand, or with `None` puts all back."""

    label: str
    place: int | None


@dataclass(frozen=True)
class Fold:
    """A button that shows or hides moves which are rare, or too grave for one tap."""

    label: str
    unfold: bool


@dataclass(frozen=True)
class Hint:
    """A button that asks for a hint. Shared code adds it, where the table gives hints."""

    label: str


Key: TypeAlias = Offer | Shortcut | EarlyOffer | Pick | Fold | Hint


def offer_rows(offers: Sequence[Offer]) -> list[list[Offer]]:
    return fitted(offers, lambda offer: plain(offer.label), most=3)


@dataclass(frozen=True)
class Choosing:
    """What a player has chosen so far, short of moving."""

    picked: Sequence[int] = ()
    ahead: bool = False
    unfolded: bool = False


@dataclass(frozen=True)
class HandLayout:
    """The text and the rows of buttons of a player's private message."""

    text: str
    rows: Sequence[Sequence[Key]] = ()


class GameScreens(ABC, Generic[Rules, Move, View]):
    """One game's words and buttons. It only words and arranges what the engine works out."""

    # Before the deal

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def pitch(self, command: str) -> str:
        """What the command deals, in one short line."""

    @abstractmethod
    def switch_label(self, switch: str, value: Setting) -> str: ...

    @abstractmethod
    def summary(self, rules: Rules, seats: int) -> str:
        """What a table of this size will get, for the lobby."""

    @abstractmethod
    def rules_page(self, rules: Rules, seats: int) -> str: ...

    @abstractmethod
    def match_goal(self, rules: Rules) -> str:
        """Such as `first to 10`. Empty for a match of one deal."""

    # In public, from an onlooker's view

    @abstractmethod
    def seat_note(self, view: View, seat: int) -> str: ...

    @abstractmethod
    def board(self, view: View, names: Names) -> str:
        """What lies on the table, and the latest moves."""

    @abstractmethod
    def ending(self, view: View, names: Names) -> str:
        """How the deal ended."""

    @abstractmethod
    def left_with(self, view: View, seat: int) -> str:
        """What goes under a seat's score in the result."""

    # In private, from the player's own view

    @abstractmethod
    def hand(self, view: View, names: Names, choosing: Choosing) -> HandLayout:
        """Under 1,024 characters. A waiting player's must change only with their own cards."""

    @abstractmethod
    def card_label(self, card: Any) -> str: ...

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
    def why(self, view: View, move: Move) -> str:
        """A few true words in favour of a hinted move."""

    def takes_thought(self, view: View) -> bool:
        """Whether a hint could help the mover."""
        return len(view.moves) > 1

    def most_picks(self, view: View) -> int:
        """One more pick puts the earliest back."""
        return len(view.hand)


AnyScreens: TypeAlias = GameScreens[Any, Any, SeatView]
