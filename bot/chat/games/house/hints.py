"""Puts into words the reason for a hinted move in House Thirteen."""

from bot.chat.words import _, count_cards, count_points
from engine.game import Reason
from engine.house import Card


def worded(reason: Reason[Card]) -> str:
    return {
        "gives the Devil": _("It rids you of the Devil."),
        "smaller hand": _("It makes your hand smaller."),
        "spare card": _("No set that is one card short needs it."),
        "scores": _("It brings you to {points}, with {cards} left."),
        "their hand": _("They have {cards} and {points}."),
        "safe deck": _("The Devil is never in the deck."),
        "may lose the Devil": _("Three faces of the four rid you of the Devil."),
        "no set": _("You have no set to lay."),
        "may trade down": _("A trade could win you a shorter hand."),
        "sets can wait": _("Your sets can wait a turn."),
    }[reason.code].format(cards=count_cards(reason.count), points=count_points(reason.points))
