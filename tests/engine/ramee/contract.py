"""What the contract suite needs to know of Ramee."""

from collections import Counter
from dataclasses import replace
from itertools import chain, islice

from engine.cards import JOKER, PACK
from engine.ramee import DRAW_OPEN, DRAW_STOCK, DROP, Move
from engine.ramee.state import by_suit

# Eight players draw and discard 60 times each.
MOST_MOVES = 8 * 60 * 2
# Trying every move of one turn can arrange 22 large hands.
TURNS_CHECKED = 6

# With even odds, wrong declarations would end nearly every deal in its first round.
WEIGHTS = {"draw stock": 4, "draw open": 1, "drop": 0.04, "discard": 1, "declare": 0.025}


def random_move(moves, random):
    return random.choices(moves, [WEIGHTS[move.verb] for move in moves])[0]


def all_cards(state):
    return Counter(chain([state.cut], state.stock, state.open_pile, *state.hands, *state.face_down))


def with_hidden_cards_swapped(state, viewer, random):
    """Change the seed, and shuffle the stock with every card that lies face down or is held unseen."""
    shown = ("wrong", None) if state.to_move is None else ("wrong",)
    hidden = [seat for seat, out in enumerate(state.out) if seat != viewer and out not in shown]
    cards = list(chain(state.stock, *state.face_down, *(state.hands[seat] for seat in hidden)))
    pile = iter(random.sample(cards, len(cards)))
    hands = tuple(
        by_suit(islice(pile, len(hand))) if seat in hidden else hand for seat, hand in enumerate(state.hands)
    )
    return replace(
        state,
        hands=hands,
        drawn=hands[state.to_move][0] if state.drawn and state.to_move != viewer else state.drawn,
        face_down=tuple(tuple(islice(pile, len(cards))) for cards in state.face_down),
        stock=tuple(pile),
        seed=random.randbytes(8),
    )


def any_move(state, seat, random):
    """A move that may or may not be legal."""
    card = random.choice(random.choice([state.hands[seat], (*PACK, JOKER)]))
    return random.choice([DRAW_STOCK, DRAW_OPEN, DROP, Move("discard", card), Move("declare", card)])
