"""Deals the hidden cards of Ramee at random, to give a state that fits one seat's view."""

from collections import Counter
from dataclasses import fields
from itertools import chain, islice
from random import Random

from engine.cards import Card, without
from engine.ramee.position import Cards, Position, by_suit
from engine.ramee.rules import cards_for
from engine.ramee.state import State
from engine.ramee.view import View


def imagine(view: View, random: Random) -> State:
    """Cards taken from the open pile stay with their takers, and a rebuilt stock is made of its discards."""
    seats = range(len(view.counts))
    known = [_known_cards(view, seat) for seat in seats]
    unseen = without(cards_for(view.rules, len(seats)), chain([view.cut], view.open_pile, *known))
    may_be_stock = list((Counter(unseen) & Counter(view.rebuilt_from or unseen)).elements())
    stock = random.sample(may_be_stock, view.stock)
    pile = iter(random.sample(without(unseen, stock), len(unseen) - len(stock)))

    declarers = {seat for seat, verb, _ in view.history if verb == "declare"}
    owned = [
        (*known[seat], *islice(pile, count + (seat in declarers) - len(known[seat])))
        for seat, count in enumerate(view.counts)
    ]
    return State(
        **{field.name: getattr(view, field.name) for field in fields(Position)},
        hands=tuple(by_suit(cards[:count]) for cards, count in zip(owned, view.counts, strict=True)),
        face_down=tuple(cards[count:] for cards, count in zip(owned, view.counts, strict=True)),
        stock=tuple(stock),
        drawn=_drawn(view, owned),
        seed=random.randbytes(32),
    )


def _known_cards(view: View, seat: int) -> Cards:
    """The seat's hand, as far as it is known. Then any card picked up that must be its face-down one."""
    in_sight = view.hand if seat == view.seat else view.shown[seat]
    return (*in_sight, *(Counter(view.picked_up(seat)) - Counter(in_sight)).elements())


def _drawn(view: View, owned: list[Cards]) -> Card | None:
    if not view.has_drawn:
        return None
    mover, _, open_card = view.history[-1]
    return view.drawn or open_card or owned[mover][-1]
