"""What a mover in Ramee is warned of, as values for a front end to word."""

from engine.cards import JOKER, Card
from engine.game import Reason
from engine.ramee.assist import layout, winning_card
from engine.ramee.melds import is_joker, is_meld
from engine.ramee.view import View


def warnings(view: View, picked: Card | None = None) -> list[Reason[Card]]:
    """Which of the strays, or whether the picked card, goes with one that the next player took and kept."""
    if not view.drawn or not view.rules.assist or winning_card(view):
        return []
    neighbour, wild = view.still_in[1], view.wild
    taken = [card for card in view.picked_up(neighbour) if not is_joker(card, wild)]
    feeding = tuple(
        card
        for card in dict.fromkeys([picked] if picked else layout(view, view.hand).strays)
        if not is_joker(card, wild) and any(is_meld((card, kept, JOKER), None, view.rules) for kept in taken)
    )
    return [Reason("feeds the neighbour", feeding, seat=neighbour)] if feeding else []
