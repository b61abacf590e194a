"""Deals the hidden cards of House Thirteen at random, to give a state that fits one seat's view."""

from dataclasses import fields
from itertools import chain, islice
from random import Random

from engine.house.cards import DEVIL, PACK, Cards, in_order, without
from engine.house.history import laid_cards
from engine.house.memory import known_cards, suspects
from engine.house.position import Position
from engine.house.state import State
from engine.house.view import View


def imagine(view: View, random: Random) -> State:
    """The past is not guessed: cards that moved unseen stay out of the history."""
    known = known_cards(view)
    room = [count - len(cards) for count, cards in zip(view.counts, known, strict=True)]
    holder = random.choice([seat for seat in suspects(view) for _ in range(room[seat])])
    known[holder] += (DEVIL,)

    unseen = without(PACK, chain(laid_cards(view.history), *known))
    pile = iter(random.sample(unseen, len(unseen)))
    hands = tuple(
        in_order((*cards, *islice(pile, count - len(cards))))
        for count, cards in zip(view.counts, known, strict=True)
    )
    return State(
        **{field.name: getattr(view, field.name) for field in fields(Position)},
        hands=hands,
        deck=tuple(pile),
        gained=_gained(view, hands, random),
        # Seen twice from the same side, a trade is the mover's way round again.
        history=tuple(event.seen_by(view.seat) for event in view.history),
        seed=random.randbytes(32),
    )


def _gained(view: View, hands: tuple[Cards, ...], random: Random) -> Cards:
    if view.to_move is None or view.to_move == view.seat:
        return view.gained
    hand = hands[view.to_move]
    if view.face == "draw two":
        sets_laid = sum(event.verb == "lay" and event.turn == view.turn for event in view.history)
        return in_order(random.sample(hand, min(len(hand), 2 - view.draws_left - sets_laid)))
    return hand if view.face == "trade" and view.question == "lay" else ()
