"""Puts into words the reason for a hinted move in Ramee."""

from bot.chat.games.cards import faces
from bot.chat.words import _, count_points
from engine.cards import Card
from engine.game import Reason

MOST_CARDS_NAMED = 4


def worded(reason: Reason[Card]) -> str:
    return {
        "complete": _("Your hand is complete."),
        "no partner": _("No card of yours goes with it."),
        "loss after": _("Your hand then stands to lose {points}."),
        "loss now": _("Your hand stands to lose {points}."),
        "known card": _("It is a card that you can see, and the stock is a gamble."),
        "stock may be better": _("The stock may hold something better."),
        "open card is useless": _("The open card is no use to you."),
        "completes": _("It completes your hand."),
        "joker": _("It is a joker."),
        "has partners": _("It goes with {cards}."),
    }[reason.code].format(cards=faces(reason.cards[:MOST_CARDS_NAMED]), points=count_points(reason.points))
