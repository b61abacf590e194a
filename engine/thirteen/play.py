"""How a deal of Thirteen goes on: what a move does, whose turn is next, and when the deal ends."""

from collections.abc import Iterable

from engine.cards import without
from engine.game import IllegalMove
from engine.seats import clockwise
from engine.thirteen.chops import Chop, next_chop
from engine.thirteen.legal import chops_after_pass, fault, legal_moves, out_of_turn
from engine.thirteen.move import Move
from engine.thirteen.shapes import classify
from engine.thirteen.state import State


def is_mid_turn(state: State) -> bool:
    return False


def moves(state: State) -> tuple[Move, ...]:
    return () if state.to_move is None else legal_moves(state, state.hands[state.to_move])


def apply(state: State, seat: int, move: Move) -> State:
    if reason := out_of_turn(state, seat):
        raise IllegalMove(reason)
    return after(state, (move,))


def after(state: State, moves: Iterable[Move]) -> State:
    """The state once these moves are made, each by the seat whose turn it is."""
    mutable = _MutableState(state)
    for move in moves:
        mutable.make(move)
    return mutable.state()


class _MutableState:
    """A state that changes in place, since loading replays a whole deal and freezing every step is slow."""

    def __init__(self, state: State) -> None:
        self.began = state
        self.rules = state.rules
        self.hands = list(state.hands)
        self.history = list(state.history)
        self.to_move = state.to_move
        self.round_starts = state.round_starts
        self.to_beat = state.to_beat
        self.table = classify(state.to_beat, state.rules)
        self.played_by = state.played_by
        self.passed = set(state.passed)
        self.out = state.out
        self.chops = state.chops
        self.frozen = state.frozen

    def make(self, move: Move) -> None:
        seat, cards = self.to_move, move.cards
        if seat is None:
            raise IllegalMove("deal is over")
        shape = classify(cards, self.rules)
        needs_lowest_card = not self.history and self.began.needs_lowest_card
        hand, has_passed = self.hands[seat], seat in self.passed
        if reason := fault(hand, cards, shape, self.table, needs_lowest_card, has_passed, self.rules):
            raise IllegalMove(reason)
        if shape and self.table and shape.is_bomb and self.rules.has_prices:
            self.chops += (self._chop_by(seat),)
        self.history.append((seat, move))
        if cards:
            self.hands[seat] = without(hand, cards)
            self.to_beat, self.table, self.played_by = cards, shape, seat
            self.passed.discard(seat)
            if not self.hands[seat]:
                self._go_out(seat)
        else:
            self.passed.add(seat)
        self.to_move = None if self._is_over() else self._turn_after(seat)

    def state(self) -> State:
        return State(
            rules=self.rules,
            opening=self.began.opening,
            instant_win=self.began.instant_win,
            hands=tuple(self.hands),
            history=tuple(self.history),
            to_move=self.to_move,
            round_starts=self.round_starts,
            to_beat=self.to_beat,
            played_by=self.played_by,
            passed=frozenset(self.passed),
            out=self.out,
            chops=self.chops,
            frozen=self.frozen,
        )

    def _chop_by(self, seat: int) -> Chop:
        at, victim = len(self.history), self.played_by
        assert victim is not None, "a chop answers a play"
        standing = self.chops[-1] if self.chops and self.chops[-1].at >= self.round_starts[-1] else None
        return next_chop(standing, at, seat, victim, self.to_beat, not self.hands[victim], self.rules)

    def _go_out(self, seat: int) -> None:
        if not self.out and self.rules.has_prices:
            have_played = {mover for mover, move in self.history if move.cards}
            self.frozen = frozenset(range(len(self.hands))) - have_played
        self.out += (seat,)

    def _is_over(self) -> bool:
        if self.rules.scoring != "places":
            return bool(self.out)
        return len(self.out) + len(self.frozen) >= len(self.hands) - 1

    def _is_in_play(self, seat: int) -> bool:
        return bool(self.hands[seat]) and seat not in self.frozen

    def _turn_after(self, mover: int) -> int:
        """The next seat that may answer. If there is none, a new round begins."""
        seats = len(self.hands)
        for step in range(1, seats):
            seat = (mover + step) % seats
            if seat == self.played_by:
                break
            if self._is_in_play(seat) and (
                seat not in self.passed or chops_after_pass(self.hands[seat], self.to_beat, self.rules)
            ):
                return seat
        assert self.played_by is not None, "a round opens with a play"
        leader = next(seat for seat in clockwise(self.played_by, seats) if self._is_in_play(seat))
        self.round_starts += (len(self.history),)
        self.to_beat, self.table, self.played_by, self.passed = (), None, None, set()
        return leader
