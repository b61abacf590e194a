"""Plays the rest of a deal of Thirteen at speed on bit masks, and says what its end is worth to a seat.

The rules are the same as in `engine.thirteen.play`.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.game import clockwise
from engine.thirteen.players.masks import (
    Mask,
    Play,
    can_be_chopped,
    cards_in,
    chop_after_pass,
    is_bomb,
    lowest_bomb,
    mask_of,
    play_of,
    tops,
)
from engine.thirteen.players.tactics import Tactics
from engine.thirteen.prices import chop_price
from engine.thirteen.rules import HAND_SIZE, Rules
from engine.thirteen.scoring import COST_OF_A_TWO, PLACE_POINTS, closing_payments, net
from engine.thirteen.shapes import TWO
from engine.thirteen.state import View
from engine.thirteen.unseen import unseen_cards


class Turn(NamedTuple):
    """Whose turn it is, what they must beat, who played it and who has passed."""

    seat: int
    table: Play | None = None
    played_by: int | None = None
    passed: frozenset[int] = frozenset()
    frozen: frozenset[int] = frozenset()
    debtor: int = 0
    debt: int = 0
    """What `debtor` owes for the chop that `table` made, if it made one."""


class Ending(NamedTuple):
    """How one play-out of a deal ended, or where it paused."""

    out: list[int]
    """The seats that went out in the play-out, in order."""
    hands: list[Mask]
    turns: int
    frozen: frozenset[int]
    chop_points: list[int]
    """By seat, what the play-out's chops gained."""
    paused_at: Turn | None = None


def play_out(
    rules: Rules,
    hands: Sequence[Mask],
    undealt: Mask,
    players: Sequence[Tactics],
    turn: Turn,
    play: Play | None,
    until: int | None,
    pause_for: Collection[int] = (),
) -> Ending:
    """Make this play, or pass. Go on until the deal is over, or the seat `until` is out.

    It pauses when a seat in `pause_for` has a play to choose, and can be taken up again from that turn.
    """
    hands = list(hands)
    seat, table, holder, _, frozen, debtor, debt = turn
    passed = set(turn.passed)
    chop_points = [0] * len(hands)
    unplayed = undealt + sum(hands)
    sizes = [hand.bit_count() or HAND_SIZE for hand in hands]
    shortest, next_shortest, *_ = sorted(sizes)
    orders, outs_to_come = _still_playing(rules.scoring, tuple(map(bool, hands)), frozen)
    round_the_table = orders[seat if holder is None else holder]
    waiting = round_the_table[round_the_table.index(seat) + 1 :]
    out: list[int] = []
    turns = 0
    while True:
        turns += 1
        if play:
            if table and holder is not None and is_bomb(play.ranks, play.each) and rules.has_prices:
                if hands[holder]:
                    chop_points[debtor] += debt
                    chop_points[holder] -= debt
                    debtor, debt = holder, debt + chop_price(cards_in(table.cards), rules)
                    chop_points[debtor] -= debt
                    chop_points[seat] += debt
                else:
                    debt = 0
            table, holder = play, seat
            hands[seat] ^= play.cards
            unplayed ^= play.cards
            passed.discard(seat)
            if hands[seat]:
                waiting = orders[seat][1:]
            else:
                if rules.has_prices and hands.count(0) == 1:
                    frozen = frozenset(at for at, hand in enumerate(hands) if hand.bit_count() == HAND_SIZE)
                out.append(seat)
                orders, outs_to_come = _still_playing(rules.scoring, tuple(map(bool, hands)), frozen)
                if seat == until or outs_to_come < 1:
                    return Ending(out, hands, turns, frozen, chop_points)
                waiting = orders[seat]
            sizes[seat] = hands[seat].bit_count() or HAND_SIZE
            shortest, next_shortest, *_ = sorted(sizes)
        else:
            passed.add(seat)
        assert table and holder is not None, "a round opens with a play"
        may_ask_again = rules.chop_after_pass and can_be_chopped(table)
        chop: Play | None = None
        while waiting:
            seat, waiting = waiting[0], waiting[1:]
            if seat not in passed or (may_ask_again and (chop := chop_after_pass(hands[seat], table, rules))):
                break
        else:
            seat, table, holder, debt = orders[holder][0], None, None, 0
            passed.clear()
        play = chop
        if not chop:
            hand = hands[seat]
            rival = next_shortest if sizes[seat] == shortest else shortest
            if seat in pause_for:
                if not table or tops(hand, *table[:3]) or lowest_bomb(hand, table, rules):
                    turn = Turn(seat, table, holder, frozenset(passed), frozen, debtor, debt)
                    return Ending(out, hands, turns, frozen, chop_points, turn)
            elif table:
                play = players[seat].follow(hand, table, unplayed ^ hand, rival, outs_to_come == 1)
            else:
                play = players[seat].lead(hand, unplayed ^ hand, rival)


@lru_cache(maxsize=1024)
def _still_playing(
    scoring: str, has_cards: tuple[bool, ...], frozen: frozenset[int]
) -> tuple[list[tuple[int, ...]], int]:
    """The seats in play, clockwise from each seat; and how many more must go out to end the deal."""
    seats = len(has_cards)
    orders = [
        tuple(seat for seat in clockwise(first, seats) if has_cards[seat] and seat not in frozen)
        for first in range(seats)
    ]
    return orders, len(orders[0]) - 1 if scoring == "places" else int(all(has_cards))


class MaskedView(NamedTuple):
    """The mover's hand, the unseen cards and the turn, as bit masks."""

    hand: Mask
    unseen: Mask
    """Shares no bit with the hand, even where a card's twin is unseen."""
    turn: Turn


def masked(view: View) -> MaskedView:
    assert view.seat is not None, "an onlooker has no move"
    hand = mask_of(view.hand)
    table = play_of(view.to_beat) if view.to_beat else None
    owed = (chop.victim, chop.debt) if (chop := view.standing_chop) else (0, 0)
    turn = Turn(view.seat, table, view.played_by, view.passed, view.frozen, *owed)
    return MaskedView(hand, mask_of(view.hand + unseen_cards(view)) ^ hand, turn)


A_PLACE = 0.05
"""In wins. Places that earn no points are still told apart."""


def worth(ending: Ending, rules: Rules, seat: int, already_out: Sequence[int]) -> float:
    """What the table's scoring makes of an ending, where a win is about 1."""
    seats = len(ending.hands)
    if rules.has_prices:
        return points(ending, rules, seat, already_out) / points_of_a_win(rules, seats)
    if rules.scoring == "cards":
        paid = sum(map(_cost, ending.hands)) if seat in ending.out else -_cost(ending.hands[seat])
        return paid / (seats * HAND_SIZE / 2)
    if seat not in ending.out:
        return 0.0
    if rules.scoring == "winner":
        return 1.0
    ahead = len(already_out) + ending.out.index(seat)
    prize = PLACE_POINTS[ahead] if ahead < len(PLACE_POINTS) else 0
    return prize / PLACE_POINTS[0] + A_PLACE * (seats - 1 - ahead)


def points(ending: Ending, rules: Rules, seat: int, already_out: Sequence[int]) -> int:
    """What the seat gained in a play-out.

    That stops once it is out, but the rest cannot change its points.
    """
    hands = [cards_in(hand) for hand in ending.hands]
    due = closing_payments(rules, [*already_out, *ending.out], ending.frozen, hands)
    return net(due, seat) + ending.chop_points[seat]


def points_of_a_win(rules: Rules, seats: int) -> float:
    """Roughly how much better a win is than a loss."""
    if rules.scoring == "cards":
        return max(1, rules.card_price) * seats * HAND_SIZE / 2
    return max(1, 2 * rules.place_prices[0])


def _cost(hand: Mask) -> int:
    return hand.bit_count() + (COST_OF_A_TWO - 1) * (hand >> 8 * TWO).bit_count()
