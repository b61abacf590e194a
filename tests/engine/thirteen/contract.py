"""What the contract suite needs to know of Thirteen."""

from collections import Counter
from dataclasses import replace
from itertools import islice

from engine.cards import PACK
from engine.thirteen import Move
from engine.thirteen.rules import cards_for
from engine.thirteen.shapes import lowest_first

# Each of 104 cards played alone, and passed by seven players.
MOST_MOVES = 104 * 8
TURNS_CHECKED = MOST_MOVES


def random_move(moves, random):
    return random.choice(moves)


def all_cards(state):
    return Counter(card for seat, hand in enumerate(state.hands) for card in hand + state.played(seat))


def with_hidden_cards_swapped(state, viewer, random):
    """Shuffle the other hands together with the undealt cards. A finished deal hides no hand."""
    if state.to_move is None:
        return state
    undealt = Counter(cards_for(len(state.hands))) - all_cards(state)
    hidden = [card for seat, hand in enumerate(state.hands) if seat != viewer for card in hand]
    hidden += undealt.elements()
    random.shuffle(hidden)
    pile = iter(hidden)
    hands = (
        hand if seat == viewer else lowest_first(islice(pile, len(hand)))
        for seat, hand in enumerate(state.hands)
    )
    return replace(state, hands=tuple(hands))


def any_move(state, seat, random):
    """A move that may or may not be legal."""
    cards = [*state.hands[seat], random.choice(PACK)]
    return Move(random.sample(cards, random.randint(0, min(3, len(cards)))))
