"""Plays the rest of a deal of Thirteen at speed on bit masks, by the same rules as `engine.thirteen.play`."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.seats import clockwise
from engine.thirteen.players.masks import (
    Mask,
    Play,
    can_be_chopped,
    cards_in,
    chop_after_pass,
    is_bomb,
    lowest_bomb,
    tops,
)
from engine.thirteen.players.tactics import Tactics
from engine.thirteen.prices import chop_price
from engine.thirteen.rules import HAND_SIZE, Rules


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
