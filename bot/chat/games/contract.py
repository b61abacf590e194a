"""The interface by which a game supplies its part of the chat's screens. It is given views, never a state.

`names` are the players by seat, ready to go into a message.
"""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias

from bot.chat.screen import Style, fitted
from bot.chat.words import _, count_points, length, lines, plain, quote, signed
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
class Fold:
    """A button that shows or hides moves which are rare, or too grave for one tap."""

    label: str
    unfold: bool


Key: TypeAlias = Offer | Shortcut | EarlyOffer | Fold

LONGEST_HAND = 1024
MOST_MOVE_ROWS = 3
"""Less than the height of a mention, so that its arrival cannot bring another move under a finger."""


def offer_rows(offers: Sequence[Offer]) -> list[list[Offer]]:
    return fitted(offers, lambda offer: plain(offer.label), most=3)


def offers_that_fit(
    offers: Sequence[Offer], rows: int, order: Callable[[Offer], Any] | None = None
) -> list[list[Offer]]:
    """As many of the first offers as fit in so many rows, shown in `order` if one is given."""
    for count in range(len(offers), 0, -1):
        if len(laid := offer_rows(sorted(offers[:count], key=order) if order else offers[:count])) <= rows:
            return laid
    return []


def tie_break(
    leaders: Sequence[int], totals: Sequence[int], names: Names, count: Callable[[int], str] = count_points
) -> str:
    """The `match_note` for a tie between these seats, if there are any."""
    if not leaders:
        return ""
    return _("{names} are level on {points}, so another deal breaks the tie.").format(
        names=", ".join(names[seat] for seat in leaders), points=count(totals[leaders[0]])
    )


def style_of(move: object, recommended: object, is_picked: bool = False) -> Style:
    """Green is only ever the recommended move. A move of just the picked cards is blue, as they are."""
    if move == recommended:
        return "success"
    return "primary" if is_picked else ""


@dataclass(frozen=True)
class Choosing:
    """What a player has chosen so far, short of moving, and how much of the deal is news to them."""

    picked: Sequence[int] = ()
    ahead: bool = False
    unfolded: bool = False
    since: int = 0
    """How many moves the deal had before this player's own last run of moves.

    Moves made for them are not theirs.
    """
    made_for: Sequence[object] = ()
    """The moves made for this player since their own last."""
    room: int = LONGEST_HAND
    """How long the game's text may be, in UTF-16 units, beside the lines that all games share."""


def with_news(
    heading: str, news: Callable[[int], Iterable[str]], rest: str, choosing: Choosing, moves: int
) -> str:
    """A mover's text. `news` gives the lines for what came after so many of the deal's `moves`.

    Where there is no room for it all, the oldest moves go.
    """

    def text(since: int) -> str:
        cut = [_("… and more before this:")] * (since > choosing.since)
        return lines(heading, quote([*cut, *news(since)]), rest)

    if length(whole := text(choosing.since)) <= choosing.room:
        return whole
    return text(
        bisect_left(range(moves), True, lo=choosing.since, key=lambda at: length(text(at)) <= choosing.room)
    )


@dataclass(frozen=True)
class HandLayout:
    """The text and buttons of a player's private message, from top to bottom.

    A new message pushes a chat upward, and so moves a finger down the keyboard. So the cards, which are
    harmless to tap, come last. Moves may fill `MOST_MOVE_ROWS` rows, the controls' row included.
    """

    text: str
    offers: Sequence[Sequence[Key]] = ()
    controls: Sequence[Key] = ()
    """The row above the cards, for what is always in one place, such as Pass.

    Shared code adds Hint and Clear.
    """
    cards: Sequence[str] = ()
    """A label for each card of the hand, in order."""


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

    def price_label(self, price: str) -> str:
        """The name of a house rule in `Menu.prices`, in at most 12 letters."""
        raise KeyError(price)

    @abstractmethod
    def summary(self, rules: Rules, seats: int) -> str:
        """What a table of this size will get, for the lobby."""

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
    def ending(self, view: View, names: Names) -> str:
        """How the deal ended."""

    @abstractmethod
    def left_with(self, view: View, seat: int) -> str:
        """What goes under a seat's score in the result."""

    def match_note(self, rules: Rules, totals: Sequence[int], deals: int, names: Names) -> str:
        """Why the match goes on after so many deals, if it should have ended.

        Both lists are of the match's seats.
        """
        return ""

    # In private, from the player's own view

    @abstractmethod
    def hand(self, view: View, names: Names, choosing: Choosing) -> HandLayout:
        """Under 1,024 characters. A waiting player's must change only with what concerns them."""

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
    def move_name(self, move: Move) -> str:
        """A few words for a move that was made for this player, to go in a list."""

    @abstractmethod
    def why(self, view: View, move: Move) -> str:
        """A few true words in favour of a hinted move."""

    def asks_first(self, move: Move) -> bool:
        """Whether a move is too grave for one tap, so that a hint names it and gives it no button."""
        return False

    def takes_thought(self, view: View) -> bool:
        """Whether a hint could help the mover."""
        return len(view.moves) > 1

    def most_picks(self, view: View) -> int:
        """One more pick puts the earliest back."""
        return len(view.hand)


AnyScreens: TypeAlias = GameScreens[Any, Any, SeatView]
