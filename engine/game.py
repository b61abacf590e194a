"""The interface that every card game offers to the rest of the program, and the values that it shares.

Public: `Game`, `IllegalMove`, `Opening`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

from engine.lazy import Lazy
from engine.options import Json as Json
from engine.options import Setting as Setting
from engine.options import dump_rules, load_rules, with_switch

if TYPE_CHECKING:
    from _typeshed import DataclassInstance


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

    @property
    def to_move(self) -> int | None: ...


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


T = TypeVar("T")
Rules = TypeVar("Rules", bound="DataclassInstance")
State = TypeVar("State", bound=GameState)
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


class MatchRules:
    """An open match: everybody starts on 0 and plays every deal. A game states only what differs.

    `totals` are by seat, and higher is always better. `deals` is how many have been played.
    """

    start = 0
    takes_newcomers = True
    """Whether somebody may sit down after the first deal."""
    counts_against = False
    """Whether players speak of a total of -65 as 65 points against them."""

    def seats_in(self, totals: Sequence[int], deals: int) -> Sequence[int]:
        """The seats that play the next deal."""
        return range(len(totals))

    def rules_for_deal(self, rules: T, deals: int) -> T:
        """The rules of the next deal, given those of the last."""
        return rules

    def rejoin_total(self, totals: Sequence[int]) -> int | None:
        """What somebody who has just gone out may come back on, given the totals of those who survived."""
        return None


class Coach(ABC, Generic[State, Move, View]):
    """Teaches one game: it explains hints, warns of risks, judges past moves and gives a lesson."""

    @abstractmethod
    def why(self, view: View, move: Move) -> Reason[Any]:
        """A fact about the cards in favour of a move that the `hard` computer chose."""

    @abstractmethod
    def why_better(self, view: View, made: Move, better: Move) -> Reason[Any] | None:
        """A fact about the cards that speaks for `better` against the move that was made, if there is one."""

    @abstractmethod
    def warnings(self, view: View, picked: Sequence[Any] = ()) -> Sequence[Reason[Any]]:
        """What the mover risks, given the cards that they have picked so far."""

    @abstractmethod
    def margin(self, view: View, made: Move, better: Move, random: Random) -> float:
        """How much better one move is than another, by what the mover knows: 1 or more if clearly so."""

    @abstractmethod
    def lesson(self) -> Lesson[State]: ...


class Game(ABC, Generic[Rules, State, Move, View]):
    """One card game, as functions of rules, states, moves and views, which are all immutable values.

    A game writes the abstract methods, and overrides any other only where it differs.
    `str(move)` is one or more lower-case words, then any cards from the mover's hand.
    """

    name: str
    rules_type: type[Rules]
    presets: Mapping[str, Rules]
    """The first is the default."""
    switches: Mapping[str, Sequence[Setting]]
    """The fields of the rules that a table may change, each with the values that a menu offers."""
    levels: Sequence[str]
    """The levels of its computer players, weakest first."""

    def __init__(self) -> None:
        self.computers: Mapping[str, Callable[[View, Random], Move]] = Lazy(
            {level: partial(self.computer, level) for level in self.levels}
        )

    @abstractmethod
    def computer(self, level: str) -> Callable[[View, Random], Move]:
        """Import the player of one of `levels`, which `computers` does at that level's first move."""

    def levels_for(self, rules: Rules) -> Sequence[str]:
        """The levels to offer under these rules. Any other plays as the last of them."""
        return self.levels

    @property
    def coach(self) -> Coach[State, Move, View] | None:
        """None in a game without hints, reviews or a lesson. It is imported at first use."""
        return None

    def switched(self, rules: Rules, switch: str, value: Setting) -> Rules:
        """The rules after a table chooses that value, which may move another switch too."""
        return with_switch(rules, self.switches, switch, value)

    def menu(self, rules: Rules) -> Menu:
        """What a table with these rules may change."""
        return Menu(self.switches)

    def dump_rules(self, rules: Rules) -> dict[str, Json]:
        """The options, as plain JSON values."""
        return dump_rules(rules)

    def load_rules(self, dumped: Json) -> Rules:
        """A lacking option takes its default. An unknown or unsound one is a `ValueError` or `TypeError`."""
        return load_rules(self.rules_type, dumped)

    @abstractmethod
    def seat_counts(self, rules: Rules) -> range: ...

    def match_rules(self, rules: Rules) -> MatchRules:
        return MatchRules()

    @abstractmethod
    def deal(self, rules: Rules, seats: int, seed: bytes, opening: Opening = FIRST_DEAL) -> State: ...

    def to_move(self, state: State) -> int | None:
        """None once the deal is over."""
        return state.to_move

    def is_mid_turn(self, state: State) -> bool:
        """Whether the mover has begun a turn that asks more than one question."""
        return False

    @abstractmethod
    def parse_move(self, text: str) -> Move:
        """The inverse of `str(move)`, or `ValueError`."""

    @abstractmethod
    def moves(self, state: State) -> Sequence[Move]:
        """Every legal move, each once."""

    @abstractmethod
    def apply(self, state: State, seat: int, move: Move) -> State:
        """The next state, or `IllegalMove`."""

    @abstractmethod
    def view(self, state: State, seat: int | None) -> View:
        """All that a seat may know, and the only way by which cards leave a state."""

    @abstractmethod
    def safe_move(self, view: View) -> Move:
        """The move made for a player whose time is up."""

    def forced_move(self, view: View) -> Move | None:
        """A move to make for the mover without asking."""
        return None

    def early_objection(self, view: View, move: Move) -> str | None:
        """Why this move cannot be chosen ahead of one's turn, in a phrase like `IllegalMove`'s."""
        return "not your turn"

    def shortcut(self, view: View) -> Sequence[Move]:
        """Several moves in a row that the mover may choose at once, if there are any."""
        return ()

    @abstractmethod
    def imagine(self, view: View, random: Random) -> State:
        """Some state that would give this view, with the hidden cards dealt at random."""

    @abstractmethod
    def scores(self, state: State) -> Sequence[int]:
        """By seat, at any point in the deal."""

    @abstractmethod
    def places(self, state: State) -> Sequence[int]:
        """By seat. Place 1 is best, and ties share a place."""

    def match_places(
        self, state: State, totals: Sequence[int], deals: int, lasted: Sequence[int] = ()
    ) -> Sequence[int] | None:
        """The final places if the match ends with this finished deal, which `totals` and `deals` count.

        All go by the match's seats, and `lasted` is the number of the last deal that each played.
        By default a match is one deal.
        """
        return self.places(state)

    @abstractmethod
    def winning_cards(self, view: View, seat: int) -> Sequence[CardGroup]:
        """That seat's plays, melds or sets in a finished deal."""

    def losing_card(self, view: View, seat: int) -> Hashable | None:
        """The card that lost that seat a finished deal, in a game that has such a card."""
        return None

    @abstractmethod
    def feats(self, view: View, seat: int) -> Feats:
        """What the standings remember of that seat's finished deal."""

    @abstractmethod
    def dump(self, state: State) -> Json: ...

    @abstractmethod
    def load(self, dumped: Json) -> State: ...


AnyGame: TypeAlias = Game[Any, GameState, Any, SeatView]
"""A game of any kind, whose states still cannot pass for its views."""


def places_by(merits: Sequence[float] | Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    """Places for these merits, highest first: 5, 9, 5, 1 gives 2, 1, 2, 4."""
    best_first = sorted(merits, reverse=True)
    return tuple(1 + best_first.index(merit) for merit in merits)


def clockwise(first: int, seats: int) -> list[int]:
    return [(first + step) % seats for step in range(seats)]


def check_seat(seat: int, seats: int) -> None:
    # Left to indexing, seat -1 would pass for the last seat.
    if type(seat) is not int or not 0 <= seat < seats:
        raise ValueError(f"a table of {seats} has no seat {seat!r}")


def check_table(seat_counts: range, seats: int, opening: Opening) -> None:
    """Raise `ValueError` unless the rules allow this many players, and the opening names seats of theirs."""
    if seats not in seat_counts:
        raise ValueError(f"these rules seat {seat_counts[0]} to {seat_counts[-1]}, not {seats}")
    check_seat(opening.first, seats)
    if len(opening.totals) not in (0, seats):
        raise ValueError(f"a table of {seats} cannot have {len(opening.totals)} totals")
    if opening.last_winner is not None:
        check_seat(opening.last_winner, seats)
