"""Deals the hidden cards of Thirteen at random, to give a state that fits one seat's view."""

from itertools import islice
from random import Random

from engine.cards import Card, without
from engine.thirteen.play import after
from engine.thirteen.position import opening_winner
from engine.thirteen.rules import cards_for
from engine.thirteen.shapes import strength
from engine.thirteen.state import State, start
from engine.thirteen.view import View


def imagine(view: View, random: Random) -> State:
    """Deal the unseen cards until the deal begins as the real one did, then make its moves again."""
    seats = range(len(view.counts))
    held = view.shown or [view.hand if seat == view.seat else () for seat in seats]
    known = [held[seat] + view.played(seat) for seat in seats]
    unseen = list(without(cards_for(len(seats)), (card for cards in known for card in cards)))
    if lowest := _lowest_dealt(view):
        unseen = [card for card in unseen if strength(card) >= strength(lowest)]
    opener = view.history[0][0] if view.history else view.to_move
    while True:
        random.shuffle(unseen)
        pile = iter(unseen)
        dealt = [(*known[seat], *islice(pile, view.counts[seat] - len(held[seat]))) for seat in seats]
        state = start(view.rules, dealt, view.opening)
        # A guess may hand the opening to the wrong seat, or hold an instant win.
        if state.to_move == opener:
            return after(state, (move for _, move in view.history))


def _lowest_dealt(view: View) -> Card | None:
    if view.history and opening_winner(view.rules, view.opening) is None:
        _, first_play = view.history[0]
        return first_play.cards[0]
    return view.opening_card
