"""Why a move of House Thirteen is a good one. Each reason is checked before it is given."""

from bot.chat.words import _, count_cards, count_points
from engine.house import DEVIL, ROLL, TAKE, Move, View, one_short, ranked_sets, set_points


def why(view: View, move: Move) -> str:
    assert view.seat is not None
    if move.verb == "give":
        if move.cards == (DEVIL,):
            return _("It rids you of the Devil.")
        is_needed = any(move.cards[0] in held for _kind, held, _missing in one_short(view.hand))
        return _("It makes your hand smaller.") if is_needed else _("No set that is one card short needs it.")
    if move.cards:
        points = view.points[view.seat] + set_points(move.cards, view.rules)
        left = count_cards(len(view.hand) - len(move.cards))
        return _("It brings you to {points}, with {cards} left.").format(
            points=count_points(points), cards=left
        )
    if move.number is not None:
        cards, points_held = count_cards(view.counts[move.number]), count_points(view.points[move.number])
        return _("They have {cards} and {points}.").format(cards=cards, points=points_held)
    if move == TAKE:
        return _("The Devil is never in the deck.")
    if move == ROLL and DEVIL in view.hand:
        return _("Three faces of the four rid you of the Devil.")
    if not ranked_sets(view):
        return _("You have no set to lay.")
    if move == ROLL and min(view.counts[seat] for seat in view.rivals) < len(view.hand):
        return _("A trade could win you a shorter hand.")
    return _("Your sets can wait a turn.")
