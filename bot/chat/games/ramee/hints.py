"""Why a move of Ramee is a good one. Each reason is checked before it is given."""

from collections.abc import Sequence

from bot.chat.games.cards import faces
from bot.chat.words import _, count_points
from engine.cards import JOKER, Card, without
from engine.ramee import DRAW_OPEN, DROP, Move, View, arrange, is_joker, is_meld, winning_discards


def why(view: View, move: Move) -> str:
    if move.verb == "declare":
        return _("Your hand is complete.")
    if move.card:
        rest = without(view.hand, [move.card])
        if not _partners(move.card, rest, view) and not is_joker(move.card, view.wild):
            return _("No card of yours goes with it.")
        return _("Your hand then stands to lose {points}.").format(points=count_points(_points(rest, view)))
    if move == DROP:
        return _("Your hand stands to lose {points}.").format(points=count_points(_points(view.hand, view)))
    gain = _use_of(view.open_card, view) if view.open_card and DRAW_OPEN in view.moves else ""
    if move == DRAW_OPEN:
        return gain or _("It is a card that you can see, and the stock is a gamble.")
    return _("The stock may hold something better.") if gain else _("The open card is no use to you.")


def _points(cards: Sequence[Card], view: View) -> int:
    return arrange(tuple(cards), view.wild, view.rules).points


def _partners(card: Card, hand: Sequence[Card], view: View) -> list[Card]:
    """The cards that one more would make a meld with it."""
    plain = [other for other in dict.fromkeys(hand) if not is_joker(other, view.wild)]
    return [other for other in plain if is_meld((card, other, JOKER), view.wild, view.rules)]


def _use_of(card: Card, view: View) -> str:
    hand = (*view.hand, card)
    if winning_discards(hand, view.wild, view.rules):
        return _("It completes your hand.")
    if is_joker(card, view.wild):
        return _("It is a joker.")
    partners = _partners(card, view.hand, view)
    return _("It goes with {cards}.").format(cards=faces(partners[:4])) if partners else ""
