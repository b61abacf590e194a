"""Deals the hidden cards of Thirteen at random, to give a state that fits one seat's view."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, islice
from random import Random

from engine.cards import Card, without
from engine.game import IllegalMove
from engine.thirteen.legal import chops_after_pass
from engine.thirteen.play import after
from engine.thirteen.position import opening_winner
from engine.thirteen.rules import cards_for
from engine.thirteen.shapes import TWO, Cards, height, lowest_first, strength
from engine.thirteen.state import State, start
from engine.thirteen.view import View


def imagine(view: View, random: Random) -> State:
    """Deal the unseen cards until the deal goes as the real one did."""
    seats = range(len(view.counts))
    held = view.shown or [view.hand if seat == view.seat else () for seat in seats]
    known = [held[seat] + view.played(seat) for seat in seats]
    unseen = list(without(cards_for(len(seats)), (card for cards in known for card in cards)))
    if lowest := _lowest_dealt(view):
        unseen = [card for card in unseen if strength(card) >= strength(lowest)]
    opener = view.history[0][0] if view.history else view.to_move
    while True:
        random.shuffle(unseen)
        placed = _pairs_given_away(view, held, unseen, random)
        lacking = [view.counts[seat] - len(held[seat]) - len(placed[seat]) for seat in seats]
        if min(lacking) < 0:
            continue
        pile = iter(without(unseen, (card for cards in placed for card in cards)))
        dealt = [(*known[seat], *placed[seat], *islice(pile, lacking[seat])) for seat in seats]
        state = start(view.rules, dealt, view.opening)
        # A guess may hand the opening to the wrong seat, hold an instant win, or ask the wrong seat again.
        if state.to_move == opener:
            with suppress(IllegalMove):
                state = after(state, (move for _, move in view.history))
                if (state.history, state.to_move) == (view.history, view.to_move):
                    return state


def _pairs_given_away(
    view: View, held: Sequence[Cards], unseen: Sequence[Card], random: Random
) -> list[Cards]:
    """By seat, unseen cards that would explain why it was asked again after a pass.

    A shuffle alone would hardly ever deal them.
    """
    asked = [(at, turn.seat, turn.to_beat) for at, turn in enumerate(view.turns()) if turn.had_passed]
    if view.to_move is not None and view.to_move in view.passed:
        asked.append((len(view.history), view.to_move, view.to_beat))
    placed: list[Cards] = [()] * len(held)
    for at, seat, to_beat in asked:
        later = [card for mover, move in view.history[at:] if mover == seat for card in move.cards]
        hand = lowest_first([*held[seat], *placed[seat], *later])
        if not chops_after_pass(hand, to_beat, view.rules):
            chops = chops_after_pass(_paired_up(hand, unseen), to_beat, view.rules)
            needed = tuple(Counter(random.choice(chops) if chops else ()) - Counter(hand))
            placed[seat] += needed
            unseen = without(unseen, needed)
    return placed


def _paired_up(hand: Cards, unseen: Sequence[Card]) -> Cards:
    """The hand, and the first unseen card or two of each rank. All of them would make too many runs."""
    held = Counter(map(height, hand))
    added = (
        [card for card in unseen if height(card) == rank][: 1 if held[rank] else 2] for rank in range(TWO)
    )
    return lowest_first(chain(hand, *added))


def _lowest_dealt(view: View) -> Card | None:
    if view.history and opening_winner(view.rules, view.opening) is None:
        _, first_play = view.history[0]
        return first_play.cards[0]
    return view.opening_card
