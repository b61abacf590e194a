"""The rule sheet of `mienbac` read word for word, on cards as text, sharing nothing with the engine."""

from itertools import combinations

from tests.engine.thirteen.contract import MOST_MOVES
from tests.engine.thirteen.deals import thirteen

RANKS = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"]
TWO = RANKS.index("2")
COLOUR = {"S": "black", "C": "black", "D": "red", "H": "red"}


def read(cards):
    """Each card as its rank's place and its suit, lowest first."""
    pairs = [(RANKS.index(str(card)[:-1]), str(card)[-1]) for card in cards]
    return tuple(sorted(pairs, key=order))


def order(card):
    return card[0], "SCDH".index(card[1])


def shape(cards):
    (low, first_suit), (high, last_suit) = cards[0], cards[-1]
    if low == high:
        if len(cards) == 2 and low != TWO and COLOUR[first_suit] != COLOUR[last_suit]:
            return None
        return ("single", "pair", "triple", "quad")[len(cards) - 1]
    in_a_row = high - low + 1 == len(cards) and cards == tuple(
        (rank, first_suit) for rank in range(low, high + 1)
    )
    return "straight" if in_a_row and len(cards) >= 3 and high != TWO else None


def beats(ours, theirs):
    kind, is_higher = shape(ours), order(ours[-1]) > order(theirs[-1])
    if kind == "quad" and len(theirs) == 1:
        return theirs[0][0] == TWO
    if kind != shape(theirs) or len(ours) != len(theirs) or not is_higher:
        return False
    if kind == "quad" or ours[0][0] == TWO:
        return True
    if kind == "pair":
        return COLOUR[ours[0][1]] == COLOUR[theirs[0][1]]
    return [suit for _, suit in ours] == [suit for _, suit in theirs]


def legal(shapes, hand, table, opening_card):
    """`shapes` are all those of the hand as it was dealt. A pass is no cards."""
    moves = [()] if table else []
    for cards in shapes:
        left = [rank for rank, suit in hand if (rank, suit) not in cards]
        is_held = set(cards) <= set(hand)
        leaves_only_twos = left and all(rank == TWO for rank in left)
        may_open = opening_card is None or opening_card in cards
        if is_held and not leaves_only_twos and may_open and (not table or beats(cards, table)):
            moves.append(cards)
    return moves


def play_and_compare(deal, random):
    """Make random moves, holding the engine's to these at every turn. Gives the finished deal."""
    dealt = [read(hand) for hand in deal.hands]
    shapes = [
        [cards for size in range(1, 14) for cards in combinations(hand, size) if shape(cards)]
        for hand in dealt
    ]
    opening_card = min((hand[0] for hand in dealt), key=order)
    while (seat := deal.to_move) is not None:
        assert len(deal.history) < MOST_MOVES, "the deal does not end"
        moves = thirteen.moves(deal)
        expected = legal(shapes[seat], read(deal.hands[seat]), read(deal.to_beat), opening_card)
        assert sorted(read(move.cards) for move in moves) == sorted(expected)
        deal, opening_card = thirteen.apply(deal, seat, random.choice(moves)), None
    assert sum(thirteen.scores(deal)) == 0
    return deal
