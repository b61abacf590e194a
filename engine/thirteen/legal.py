"""Lists the legal moves in Thirteen, and says what is wrong with any other."""

from collections.abc import Iterable, Iterator
from itertools import combinations, groupby

from engine.thirteen.move import PASS, Move
from engine.thirteen.position import Position
from engine.thirteen.rules import Rules
from engine.thirteen.shapes import Cards, Shape, classify, height, kind_of, reach, shortfall


def legal_moves(position: Position, hand: Cards) -> tuple[Move, ...]:
    """The moves of the seat that is to move, whose hand this is. A pass comes last."""
    rules = position.rules
    if position.to_move in position.passed:
        return (*map(Move, chops_after_pass(hand, position.to_beat, rules)), PASS)
    plays = _plays(hand, rules)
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
    return (play for play in _plays(hand, rules, (2,)) if play[1].is_four_pairs_or_more)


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
        return "no shape"
    if needs_lowest_card and hand[0] not in cards:
        return "needs the opening card"
    return shortfall(shape, table, rules) if table else None


def _plays(hand: Cards, rules: Rules, widths: Iterable[int] = (1, 2, 3, 4)) -> Iterator[tuple[Cards, Shape]]:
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
                    yield from ((cards, Shape(kind, len(cards), cards[-1])) for cards in plays)
