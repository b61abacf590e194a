"""Solves the end of a deal of Thirteen exactly, to find the moves that are certain to go out next."""

from collections.abc import Iterator
from functools import cache

from engine.thirteen.players.masks import (
    Mask,
    Play,
    bombs_that_take,
    can_be_chopped,
    each_card,
    lowest_height,
    shapes_in,
    take,
    tops,
)
from engine.thirteen.players.playout import MaskedView
from engine.thirteen.rules import Rules
from engine.thirteen.state import View

MOST_CARDS_IN_A_DUEL = 11
"""In both hands together. The work grows about twofold with each."""
MOST_CARDS_IN_A_RUN = 9


def sure_moves(view: View, masks: MaskedView) -> list[Play | None]:
    """The plays after which the mover goes out before any rival, however they play. None is a pass."""
    hand, unseen, turn = masks
    if view.needs_lowest_card or turn.seat in turn.passed:
        return []
    rivals = [seat for seat in view.in_play if seat != turn.seat]
    # With one rival left, and no card hidden anywhere else, that rival's hand is known.
    is_open = len(rivals) == 1 and view.counts[rivals[0]] == unseen.bit_count()
    if is_open and (hand | unseen).bit_count() <= MOST_CARDS_IN_A_DUEL:
        return _duel(view.rules, masks, rivals[0])
    if hand.bit_count() <= MOST_CARDS_IN_A_RUN:
        return _run(view, masks, rivals)
    return []


def _duel(rules: Rules, masks: MaskedView, rival: int) -> list[Play | None]:
    """The moves that win with best play on both sides."""

    @cache
    def wins(mover: Mask, other: Mask, table: Play | None) -> bool:
        if not other:
            return False
        plays = _plays(mover, table, rules)
        return any(not wins(other, mover ^ play.cards, play._replace(cards=0)) for play in plays) or (
            table is not None and not wins(other, mover, None)
        )

    hand, theirs, turn = masks

    def is_sure(play: Play) -> bool:
        rest = hand ^ play.cards
        if rival in turn.passed and not _is_answerable(play, theirs, theirs.bit_count(), rules, True):
            return not rest or wins(rest, theirs, None)
        return not wins(theirs, rest, play)

    sure: list[Play | None] = [*filter(is_sure, _plays(hand, turn.table, rules))]
    if turn.played_by == rival and not wins(theirs, hand, None):
        sure.append(None)
    return sure


def _run(view: View, masks: MaskedView, rivals: list[int]) -> list[Play | None]:
    """The plays that begin a run of unanswerable ones, which leaves a single play to go out with."""
    hand, unseen, turn = masks
    rules = view.rules

    def keeps_the_lead(play: Play, passed: frozenset[int] = frozenset()) -> bool:
        return not any(
            _is_answerable(play, unseen, view.counts[seat], rules, seat in passed) for seat in rivals
        )

    @cache
    def runs_out(rest: Mask) -> bool:
        return not rest or any(
            play.cards == rest or (keeps_the_lead(play) and runs_out(rest ^ play.cards))
            for play in _plays(rest, None, rules)
        )

    return [
        play
        for play in _plays(hand, turn.table, rules)
        if play.cards == hand or (keeps_the_lead(play, turn.passed) and runs_out(hand ^ play.cards))
    ]


def _is_answerable(play: Play, unseen: Mask, count: int, rules: Rules, has_passed: bool) -> bool:
    """Whether a rival with `count` of the unseen cards might answer."""
    if has_passed and not rules.chop_after_pass:
        return False
    return any(
        ranks * each <= count
        and (not has_passed or (each == 2 and ranks >= 4))
        and tops(unseen, ranks, each, above)
        for ranks, each, above in _shapes_that_beat(play, rules)
    )


def _shapes_that_beat(table: Play, rules: Rules) -> list[tuple[int, int, int]]:
    """The `ranks` and `each` of each, and the strength that its top card must be above."""
    bombs = bombs_that_take(*table[:3], rules) if can_be_chopped(table) else ()
    return [table[:3], *((ranks, each, -1) for ranks, each in bombs)]


def _plays(hand: Mask, table: Play | None, rules: Rules) -> Iterator[Play]:
    """Every play with every top card. The other cards are the lowest, since higher ones are better kept."""
    shapes = _shapes_that_beat(table, rules) if table else [(*shape, -1) for shape in shapes_in(hand, rules)]
    for ranks, each, above in shapes:
        found = tops(hand, ranks, each, above)
        while found:
            high = lowest_height(found)
            found &= found - 1
            held = [(card.bit_length() - 1) // 2 for card in each_card(hand & 0xFF << 8 * high)]
            yield from dict.fromkeys(take(hand, ranks, each, high, top - 1) for top in held if top > above)
