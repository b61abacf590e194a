"""The interface that every card game offers to the rest of the program, and the values that it shares.

Public: `Game`, `IllegalMove`, `Opening`.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

from engine.match import MatchRules

Json: TypeAlias = Any
Setting: TypeAlias = bool | int | str | None


class IllegalMove(Exception):
    """A refused move. `reason` is a short fixed phrase, such as `not your turn`, and never names a card."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


@dataclass(frozen=True)
class Opening:
    """What a deal takes from the deals before it."""

    first: int = 0
    """The seat on the dealer's left."""
    last_winner: int | None = None
    """None in a first deal, or if that player has gone."""
    totals: tuple[int, ...] = ()
    """By seat, in a knock-out match. They change no rule, but a computer minds them."""


FIRST_DEAL = Opening()


@dataclass(frozen=True)
class Menu:
    """The options that a table may change, by name. `drop_costs 1` names the second item of that option."""

    switches: Mapping[str, Sequence[Setting]]
    """Each with the values that a tap steps through."""
    length: tuple[str, range] | None = None
    """The switch that says how long a match is, if it may be any of these numbers."""
    prices: Mapping[str, range] = field(default_factory=dict)
    """The house rules, each with the numbers that it may be."""


@dataclass(frozen=True)
class CardGroup:
    """Cards that were put down together: a play, a meld or a set."""

    cards: Sequence[Hashable]
    wild: tuple[int, ...] = ()
    """The indexes in `cards` that stand for another card."""


@dataclass(frozen=True)
class Feats:
    """What one seat did in a finished deal that is worth remembering."""

    bombs: int = 0
    cards: str = ""
    """The best play, as `3S 3H`, in a game that is remembered by its plays."""
    points: int | None = None
    """The best score, in a game that is remembered by its scores."""
    merit: int = 0
    """Orders the bests of one game: the higher, the better."""


Card = TypeVar("Card")


@dataclass(frozen=True)
class Reason(Generic[Card]):
    """Why a move is good, or risky: a short fixed phrase, and the facts that a front end needs to word it."""

    code: str
    cards: tuple[Card, ...] = ()
    count: int = 0
    points: int = 0
    seat: int = 0
    """The rival whom it is about."""


class GameState(Protocol):
    """A deal of any game with all its secrets. Only `Game.view` shows its cards."""

    @property
    def rules(self) -> Any: ...


class SeatView(Protocol):
    """What one seat may know of a deal, in any game. A view is frozen, and compares by value."""

    @property
    def seat(self) -> int | None:
        """Whose view this is. None is an onlooker."""

    @property
    def to_move(self) -> int | None: ...

    @property
    def hand(self) -> Sequence[Hashable]:
        """In an order that depends only on what this seat knows."""

    @property
    def counts(self) -> Sequence[int]:
        """How many cards each seat holds."""

    @property
    def history(self) -> Sequence[object]:
        """What has happened so far, as this seat saw it."""

    @property
    def moves(self) -> Sequence[Hashable]:
        """This seat's legal moves: none unless it is to move."""


Rules = TypeVar("Rules")
State = TypeVar("State")
Move = TypeVar("Move")
View = TypeVar("View", bound=SeatView)


class Step(NamedTuple):
    """One move of a lesson."""

    move: str
    rule: str = ""
    """For a move of the learner's, a short fixed phrase that names what it teaches."""


@dataclass(frozen=True)
class Lesson(Generic[State]):
    """A short deal that teaches a game, with every move of every seat. The learner has seat 0, and wins."""

    preset: str
    state: State
    steps: tuple[Step, ...]


class Game(Protocol[Rules, State, Move, View]):
    """One card game, as functions of rules, states, moves and views, which are all immutable values.

    `str(move)` is one or more lower-case words, then any cards from the mover's hand.
    """

    @property
    def name(self) -> str: ...

    @property
    def presets(self) -> Mapping[str, Rules]:
        """The first is the default."""

    @property
    def switches(self) -> Mapping[str, Sequence[Setting]]:
        """The fields of the rules that a table may change, each with the values that a menu offers."""

    @property
    def computers(self) -> Mapping[str, Callable[[View, Random], Move]]:
        """A computer player for each level."""

    def switched(self, rules: Rules, switch: str, value: Setting) -> Rules:
        """The rules after a table chooses that value, which may move another switch too."""

    def dump_rules(self, rules: Rules) -> dict[str, Json]:
        """Every option, as plain JSON values."""

    def load_rules(self, dumped: Json) -> Rules:
        """A lacking option takes its default. An unknown or unsound one is a `ValueError` or `TypeError`."""

    def seat_counts(self, rules: Rules) -> range: ...

    def menu(self, rules: Rules) -> Menu:
        """What a table with these rules may change."""

    def match_rules(self, rules: Rules) -> MatchRules: ...

    def deal(self, rules: Rules, seats: int, seed: bytes, opening: Opening = FIRST_DEAL) -> State: ...

    def to_move(self, state: State) -> int | None:
        """None once the deal is over."""

    def is_mid_turn(self, state: State) -> bool:
        """Whether the mover has begun a turn that asks more than one question."""

    def moves(self, state: State) -> Sequence[Move]:
        """Every legal move, each once."""

    def apply(self, state: State, seat: int, move: Move) -> State:
        """The next state, or `IllegalMove`."""

    def view(self, state: State, seat: int | None) -> View:
        """All that a seat may know, and the only way by which cards leave a state."""

    def safe_move(self, view: View) -> Move:
        """The move made for a player whose time is up."""

    def forced_move(self, view: View) -> Move | None:
        """A move to make for the mover without asking."""

    def early_objection(self, view: View, move: Move) -> str | None:
        """Why this move cannot be chosen ahead of one's turn, in a phrase like `IllegalMove`'s."""

    def shortcut(self, view: View) -> Sequence[Move]:
        """Several moves in a row that the mover may choose at once, if there are any."""

    def imagine(self, view: View, random: Random) -> State:
        """Some state that would give this view, with the hidden cards dealt at random."""

    def margin(self, view: View, made: Move, better: Move, random: Random) -> float:
        """How much better one move is than another, by what the mover knows: 1 or more if clearly so."""

    def lesson(self) -> Lesson[State]: ...

    def scores(self, state: State) -> Sequence[int]:
        """By seat, at any point in the deal."""

    def places(self, state: State) -> Sequence[int]:
        """By seat. Place 1 is best, and ties share a place."""

    def match_places(
        self, state: State, totals: Sequence[int], deals: int, lasted: Sequence[int] = ()
    ) -> Sequence[int] | None:
        """The final places if the match ends with this finished deal, which `totals` and `deals` count.

        All go by the match's seats, and `lasted` is the number of the last deal that each played.
        """

    def winning_cards(self, view: View, seat: int) -> Sequence[CardGroup]:
        """That seat's plays, melds or sets in a finished deal."""

    def losing_card(self, view: View, seat: int) -> Hashable | None:
        """The card that lost that seat a finished deal, in a game that has such a card."""

    def feats(self, view: View, seat: int) -> Feats:
        """What the standings remember of that seat's finished deal."""

    def dump(self, state: State) -> Json: ...

    def load(self, dumped: Json) -> State: ...

    def parse_move(self, text: str) -> Move:
        """The inverse of `str(move)`, or `ValueError`."""


AnyGame: TypeAlias = Game[Any, GameState, Any, SeatView]
"""A game of any kind, whose states still cannot pass for its views."""


def places_by(merits: Sequence[float] | Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    """Places for these merits, highest first: 5, 9, 5, 1 gives 2, 1, 2, 4."""
    best_first = sorted(merits, reverse=True)
    return tuple(1 + best_first.index(merit) for merit in merits)
