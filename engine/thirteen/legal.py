"""Lists the legal moves in Thirteen, and says what is wrong with any other."""

from collections.abc import Iterator
from itertools import combinations, groupby

from engine.thirteen.move import PASS, Move
from engine.thirteen.position import Position
from engine.thirteen.rules import Rules
from engine.thirteen.shapes import Cards, Shape, classify, height, kind_of, reach, shortfall


def legal_moves(position: Position, hand: Cards) -> tuple[Move, ...]:
    """The moves of the seat that is to move, whose hand this is. A pass comes last."""
    rules = position.rules
    plays = _plays(hand, rules)
    if table := classify(position.to_beat, rules):
        return (*(Move(cards) for cards, shape in plays if not shortfall(shape, table, rules)), PASS)
    if position.needs_lowest_card:
        return tuple(Move(cards) for cards, _ in plays if hand[0] in cards)
    return tuple(Move(cards) for cards, _ in plays)


def refusal(position: Position, seat: int | None, hand: Cards, cards: Cards) -> str | None:
    """Why this seat, with this hand, may not play these cards. No cards is a pass."""
    rules = position.rules
    shape, table = classify(cards, rules), classify(position.to_beat, rules)
    return out_of_turn(position, seat) or fault(hand, cards, shape, table, position.needs_lowest_card, rules)


def out_of_turn(position: Position, seat: int | None) -> str | None:
    if position.to_move is None:
        return "deal is over"
    return None if seat == position.to_move else "not your turn"


def fault(
    hand: Cards, cards: Cards, shape: Shape | None, table: Shape | None, needs_lowest_card: bool, rules: Rules
) -> str | None:
    """What is wrong with the mover's cards, which make `shape`, as an answer to `table`."""
    if not cards:
        return None if table else "leader cannot pass"
    for card in cards:
        if cards.count(card) > hand.count(card):
            return "not your cards"
    if shape is None:
        return "no shape"
    if needs_lowest_card and hand[0] not in cards:
        return "needs the opening card"
    return shortfall(shape, table, rules) if table else None


def _plays(hand: Cards, rules: Rules) -> Iterator[tuple[Cards, Shape]]:
    """Every shape is some ranks in a row with the same number of cards from each, so grow those."""
    by_rank = {rank: tuple(cards) for rank, cards in groupby(hand, height)}
    for each in (1, 2, 3, 4):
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
