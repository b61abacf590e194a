"""The `hard` player of 21-card rummy, which counts the cards still to come and plays for the score."""

from collections import Counter
from itertools import combinations

from engine.cards import SUITS, Card, without
from engine.ramee.melds import SHORTEST, is_joker, points_of
from engine.ramee.plan import card_on_offer, completes, declaration, plan
from engine.ramee.players import normal
from engine.ramee.players.dropping import should_drop
from engine.ramee.players.rivals import unseen
from engine.ramee.state import DRAW_OPEN, DRAW_STOCK, DROP, Cards, Move, View
from engine.ramee.twentyone import nearest_runs, runs_with, specials

DUBLEES_TO_CHASE = 5
PURE = 3.0
"""How much more a card is worth that would make a needed pure run than one that would make any meld."""
MELDED = 8.0
"""What it takes to break up a meld, in cards to come."""
THRIFT = 0.1
"""The cards to come that it gives up to shed a point, in case it loses."""


def move(view: View) -> Move:
    if view.has_drawn:
        return declaration(view) or Move("discard", _best_discard(view))
    card = card_on_offer(view)
    if card and completes(view, card):
        return DRAW_OPEN
    if should_drop(view):
        return DROP
    return DRAW_OPEN if card and _is_worth_taking(view, card) else DRAW_STOCK


def _chases_dublees(view: View, hand: Cards) -> bool:
    """Dublees come sooner than several pure runs, and enough of them make a loss small."""
    dublees, lacking = specials(hand, view.wild).dublees, plan(hand, view.wild, view.rules).lacking
    is_cheap = view.rules.least_payment < (view.rules.cap or view.rules.no_turn) / 4
    to_go = (dublees.to_pay_least if is_cheap else dublees.to_declare) - dublees.held
    return to_go <= 0 or (
        to_go <= lacking and to_go <= dublees.to_pay_least - DUBLEES_TO_CHASE + (lacking > 1)
    )


def _is_worth_taking(view: View, card: Card) -> bool:
    if view.hand.count(card) == 1 and _chases_dublees(view, (*view.hand, card)):
        return True
    if _chases_dublees(view, view.hand) and not is_joker(card, view.wild):
        now, then = (plan(hand, view.wild, view.rules).lacking for hand in (view.hand, (*view.hand, card)))
        return then < now and not specials(view.hand, view.wild).dublees.pays_least
    return normal.helps(view, card)


def _best_discard(view: View) -> Card:
    """`normal`'s earlier choice wins a tie."""
    hand, wild, rules = view.hand, view.wild, view.rules
    choices, hidden, aim = normal.throwable(view), unseen(view), plan(hand, wild, rules)
    plain = [card for card in choices if not is_joker(card, wild)] or choices[:1]
    if _chases_dublees(view, hand) and (singles := [card for card in plain if hand.count(card) == 1]):
        if specials(hand, wild).dublees.pays_least:
            return min(singles, key=hidden.__getitem__)
        plain = singles
    whole_runs = [run for run in nearest_runs(hand, wild, rules.runs_needed) if len(run) == SHORTEST]
    free = without(hand, [card for run in whole_runs for card in run]) if aim.lacking else aim.strays
    melded = [card for meld in aim.melds for card in meld.cards]

    def prospects(card: Card) -> float:
        """What the hand is still good for without this card."""
        merit = THRIFT * points_of(card, wild, rules)
        if aim.lacking:
            merit += PURE * _to_come(_run_makers(without(free, [card])), hidden)
        strays = without(aim.strays, [card] if card in aim.strays else [])
        merit += _to_come(_run_makers(strays) | _set_makers(strays), hidden)
        return merit - MELDED * (card not in aim.strays) * (1 if card in melded else 2)

    return max((card for card in plain if card in free), key=prospects, default=plain[0])


def _to_come(cards: set[Card], hidden: Counter[Card]) -> int:
    return sum(hidden[card] for card in cards)


def _run_makers(cards: Cards) -> set[Card]:
    """The cards that would make a pure run with two of these."""
    held, makers = Counter(cards), set()
    for card, copies in held.items():
        *runs, _ = runs_with(card)
        for run in runs:
            if len(gaps := [other for other in run if other not in held]) == 1:
                makers.update(gaps)
        if copies == 2:
            makers.add(card)
    return makers


def _set_makers(cards: Cards) -> set[Card]:
    pairs = ((one, other) for one, other in combinations(set(cards), 2) if one.rank == other.rank)
    return {
        Card(one.rank, suit) for one, other in pairs for suit in SUITS if suit not in (one.suit, other.suit)
    }
