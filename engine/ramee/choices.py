"""Weighs the mover's cards in Ramee, for the computer players and for the help that a person gets."""

from collections.abc import Sequence

from engine.cards import Card, Rank, without
from engine.ramee.arrange import winning_discards
from engine.ramee.cut import value_cards
from engine.ramee.melds import is_joker, is_meld, points_of
from engine.ramee.move import DRAW_OPEN, Move
from engine.ramee.plan import plan
from engine.ramee.view import View


def declaration(view: View, picked: Card | None = None) -> Move | None:
    """A true declaration, if the mover has one. It gives up the picked card if that will do."""
    winning = winning_discards(view.hand, view.wild, view.rules)
    return Move("declare", picked if picked in winning else winning[0]) if winning else None


def completes(view: View, card: Card) -> bool:
    """Whether drawing this card would let the mover declare."""
    return bool(winning_discards((*view.hand, card), view.wild, view.rules))


def card_on_offer(view: View) -> Card | None:
    """The open card, if the mover may take it."""
    return view.open_card if DRAW_OPEN in view.moves else None


def least_useful_first(view: View) -> list[Card]:
    """By the hand's plan: its strays, cards that a meld can spare, cards that it cannot, the needed runs."""
    wild, rules = view.wild, view.rules
    aim = plan(view.hand, wild, rules)
    strays = [card for card in aim.strays if not is_joker(card, wild)]

    def prospects(card: Card) -> int:
        others, in_hand = without(strays, [card]), without(view.hand, [card])
        in_sets = sum(
            other.rank == card.rank and not (rules.strict_sets and other == card) for other in others
        )
        in_runs = _run_prospects(card, others) * (2 if aim.lacking else 1)
        # A card near a melded one is worth a little, as the card between would join it on.
        return 2 * (2 * in_sets + in_runs) + bool(_run_prospects(card, in_hand))

    dearest = sorted(view.hand, key=lambda card: (is_joker(card, wild), -points_of(card, wild, rules)))
    spare = {
        card for meld in aim.melds for card in meld.cards if is_meld(without(meld.cards, [card]), wild, rules)
    }
    melded = {card for meld in aim.melds if not meld.is_pure for card in meld.cards}
    order = [
        *sorted(strays, key=lambda card: (prospects(card), dearest.index(card))),
        *(card for group in (aim.strays, spare, melded, view.hand) for card in dearest if card in group),
    ]
    if rules.twenty_one:
        # Even a spare joker is kept: it counts toward a special declaration, and may have a value.
        order.sort(key=lambda card: (is_joker(card, wild), card in value_cards(view.cut)))
    return list(dict.fromkeys(order))


def _run_prospects(card: Card, others: Sequence[Card]) -> int:
    """Two for each neighbour in its suit, and one for each card at one remove."""
    gaps = [gap(card.rank, other.rank) for other in set(others) if other.suit == card.suit]
    return 2 * gaps.count(1) + gaps.count(2)


def gap(one: Rank, other: Rank) -> int:
    """How far apart two ranks lie in a run, with the ace at whichever end is nearer."""
    low, high = sorted((one, other))
    return min(high - low, low - 1) if high is Rank.ACE else high - low
