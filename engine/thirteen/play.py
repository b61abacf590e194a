"""How a deal of Thirteen goes on: which moves are legal, what a move does, and whose turn is next."""

from collections.abc import Iterable, Iterator
from itertools import combinations, groupby

from engine.cards import without
from engine.game import IllegalMove, clockwise
from engine.thirteen.prices import Chop, next_chop
from engine.thirteen.rules import Rules
from engine.thirteen.shapes import (
    Cards,
    Shape,
    classify,
    height,
    kind_by_rank,
    kind_of,
    reach,
    shape_of,
    shortfall,
    strands_twos,
)
from engine.thirteen.state import PASS, Move, Position, State


def legal_moves(position: Position, hand: Cards) -> tuple[Move, ...]:
    """The moves of the seat that is to move, whose hand this is. A pass comes last."""
    rules = position.rules
    if position.to_move in position.passed:
        return (*map(Move, chops_after_pass(hand, position.to_beat, rules)), PASS)
    plays = (play for play in plays_in(hand, rules) if not strands_twos(hand, play[0], rules))
    if table := classify(position.to_beat, rules):
        return (*(Move(cards) for cards, shape in plays if not shortfall(shape, table, rules)), PASS)
    if position.needs_lowest_card:
        return tuple(Move(cards) for cards, _ in plays if hand[0] in cards)
    return tuple(Move(cards) for cards, _ in plays)


def chops_after_pass(hand: Cards, to_beat: Cards, rules: Rules) -> list[Cards]:
    """The plays with which this hand could chop `to_beat` even after a pass."""
    table = classify(to_beat, rules) if rules.chop_after_pass else None
    if not table or not table.can_be_chopped:
        return []
    return [cards for cards, shape in _long_pair_runs(hand, rules) if not shortfall(shape, table, rules)]


def may_chop_after_pass(hand: Cards, rules: Rules) -> bool:
    """Whether this hand holds a play that a pass does not shut out."""
    return rules.chop_after_pass and any(_long_pair_runs(hand, rules))


def _long_pair_runs(hand: Cards, rules: Rules) -> Iterator[tuple[Cards, Shape]]:
    return (play for play in plays_in(hand, rules, (2,)) if play[1].is_four_pairs_or_more)


def refusal(position: Position, seat: int | None, hand: Cards, cards: Cards) -> str | None:
    """Why this seat, with this hand, may not play these cards. No cards is a pass."""
    rules = position.rules
    shape, table = classify(cards, rules), classify(position.to_beat, rules)
    return out_of_turn(position, seat) or fault(
        hand, cards, shape, table, position.needs_lowest_card, seat in position.passed, rules
    )


def out_of_turn(position: Position, seat: int | None) -> str | None:
    if position.to_move is None:
        return "deal is over"
    return None if seat == position.to_move else "not your turn"


def fault(
    hand: Cards,
    cards: Cards,
    shape: Shape | None,
    table: Shape | None,
    needs_lowest_card: bool,
    has_passed: bool,
    rules: Rules,
) -> str | None:
    """What is wrong with the mover's cards, which make `shape`, as an answer to `table`."""
    if not cards:
        return None if table else "leader cannot pass"
    for card in cards:
        if cards.count(card) > hand.count(card):
            return "not your cards"
    if has_passed and not (shape and shape.is_four_pairs_or_more):
        return "only four pairs after a pass"
    if shape is None:
        return {"pair": "two colours", "straight": "mixed suits"}.get(
            kind_by_rank(cards, rules) or "", "no shape"
        )
    if needs_lowest_card and hand[0] not in cards:
        return "needs the opening card"
    if table and (reason := shortfall(shape, table, rules)):
        return reason
    return "only 2s left" if strands_twos(hand, cards, rules) else None


def plays_in(
    hand: Cards, rules: Rules, widths: Iterable[int] = (1, 2, 3, 4)
) -> Iterator[tuple[Cards, Shape]]:
    """Every shape is some ranks in a row with the same number of cards from each, so grow those."""
    by_rank = {rank: tuple(cards) for rank, cards in groupby(hand, height)}
    for each in widths:
        # Twin cards would give the same choice twice.
        choices = {
            rank: dict.fromkeys(combinations(cards, each))
            for rank, cards in by_rank.items()
            if len(cards) >= each
        }
        for low in choices:
            plays: list[Cards] = [()]
            for ranks, rank in enumerate(reach(low), start=1):
                if rank not in choices:
                    break
                plays = [cards + choice for cards in plays for choice in choices[rank]]
                if kind := kind_of(ranks, each, rules):
                    yield from (
                        (cards, shape)
                        for cards in plays
                        if (shape := shape_of(kind, cards, cards[-1], rules))
                    )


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
