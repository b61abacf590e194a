"""The parts from which each game lays out a player's hand as a message.

A game is given a view, never a state.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, TypeAlias, TypeVar
from unicodedata import east_asian_width

from bot.structs import Frozen
from bot.text import _, length, lines, plain, quote

T = TypeVar("T")
Style: TypeAlias = Literal["primary", "success", "danger", ""]
ROW_WIDTH = 36
"""Letters that fit across a keyboard on a phone 360 px wide, counting two for each button's edges."""


def _width(label: str) -> int:
    """An emoji is as wide as two letters."""
    return len(label) + sum(east_asian_width(char) == "W" for char in label if not char.isascii())


def fitted(keys: Iterable[T], label: Callable[[T], str], most: int = 5) -> list[list[T]]:
    """Rows in which no label is cut short. Telegram makes a row's buttons equally wide."""
    rows: list[list[T]] = []
    for key in keys:
        row = [*rows[-1], key] if rows else []
        if 0 < len(row) <= most and len(row) * (2 + max(_width(label(each)) for each in row)) <= ROW_WIDTH:
            rows[-1] = row
        else:
            rows.append([key])
    return rows


class Offer(Frozen):
    """A button that makes the move that it names."""

    label: str
    move: object
    style: Style = ""


class Shortcut(Frozen):
    """A button that makes all the moves of `Game.shortcut`."""

    label: str


class EarlyOffer(Frozen):
    """A button that chooses a move ahead of one's turn, or with `None` takes it back."""

    label: str
    move: object | None


class Fold(Frozen):
    """A button that shows or hides moves which are rare, or too grave for one tap."""

    label: str
    unfold: bool


Key: TypeAlias = Offer | Shortcut | EarlyOffer | Fold
LONGEST_HAND = 1024
MOST_MOVE_ROWS = 3


def even_rows(keys: Sequence[T], most: int = 6) -> list[list[T]]:
    """As few rows as will do, of nearly equal length."""
    count = -(-len(keys) // most)
    edges = [-(-len(keys) * row // count) for row in range(count)]
    return [list(keys[start:end]) for start, end in zip(edges, [*edges[1:], len(keys)], strict=False)]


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


def style_of(move: object, recommended: object, is_picked: bool = False) -> Style:
    """Green is only ever the recommended move. A move of just the picked cards is blue, as they are."""
    if move == recommended:
        return "success"
    return "primary" if is_picked else ""


class Choosing(Frozen):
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
        cut = [_("… and more before this, in /moves:")] * (since > choosing.since)
        return lines(heading, quote([*cut, *news(since)]), rest)

    if length(whole := text(choosing.since)) <= choosing.room:
        return whole
    return text(
        bisect_left(range(moves), True, lo=choosing.since, key=lambda at: length(text(at)) <= choosing.room)
    )


class HandLayout(Frozen):
    """The text and buttons of a player's private message, from top to bottom."""

    text: str
    offers: Sequence[Sequence[Key]] = ()
    controls: Sequence[Key] = ()
    """The row above the cards, for what is always in one place, such as Pass.

    Shared code adds Hint and Clear.
    """
    cards: Sequence[str] = ()
    """A label for each card of the hand, in order."""
    by_suit: Sequence[int] = ()
    """The cards' places when sorted by suit, if the player may have them so."""
