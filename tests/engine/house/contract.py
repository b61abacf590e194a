"""What the contract suite needs to know of House Thirteen."""

from collections import Counter
from dataclasses import replace
from itertools import chain, islice

from engine.house import DEVIL, DONE, PACK, ROLL, TAKE, Move, in_order
from engine.house.state import laid_cards

# The die sets no bound. This is several times the longest of 10,000 games.
MOST_MOVES = 2500
TURNS_CHECKED = 25


def random_move(moves, random):
    """The verb first, or the many mixed sets would crowd out the die."""
    verb = random.choice(sorted({move.verb for move in moves}))
    return random.choice([move for move in moves if move.verb == verb])


def all_cards(state):
    return Counter(chain(state.deck, laid_cards(state.history), *state.hands))


def is_devil_exposed(state):
    return state.question in ("curse", None) or state.points[state.holder] >= state.rules.target


def with_hidden_cards_swapped(state, viewer, random):
    """Change the seed and the unseen past, and deal the deck and the other hands again, Devil and all."""
    hidden = [seat for seat in state.still_in if seat != viewer]
    holder = state.holder if state.holder == viewer or is_devil_exposed(state) else random.choice(hidden)
    cards = [card for card in chain(state.deck, *(state.hands[seat] for seat in hidden)) if card != DEVIL]
    pile = iter(random.sample(cards, len(cards)))
    hands = list(state.hands)
    for seat in hidden:
        devil = [DEVIL] * (seat == holder)
        hands[seat] = in_order([*devil, *islice(pile, len(hands[seat]) - len(devil))])
    return replace(
        state,
        hands=tuple(hands),
        deck=tuple(pile),
        gained=hands[state.to_move][: len(state.gained)] if state.to_move in hidden else state.gained,
        history=tuple(_with_other_cards(event, viewer, random) for event in state.history),
        seed=random.randbytes(8),
    )


def _with_other_cards(event, viewer, random):
    if event.verb in ("lay", "devil") or (viewer is not None and viewer in (event.seat, event.other)):
        return event
    cards, given = (in_order(random.sample(PACK, len(moved))) for moved in (event.cards, event.given))
    return event._replace(cards=cards, given=given)


def any_move(state, seat, random):
    """A move that may or may not be legal."""
    cards = random.choice([state.hands[seat] or PACK, PACK])
    three = random.sample(cards, min(3, len(cards)))
    return random.choice(
        [
            DONE,
            TAKE,
            ROLL,
            Move("draw", random.randrange(-1, 16)),
            Move(random.choice(["curse", "trade"]), random.randrange(-1, 7)),
            Move(random.choice(["lay", "lay more"]), cards=three),
            Move("give", cards=three[:1]),
        ]
    )
