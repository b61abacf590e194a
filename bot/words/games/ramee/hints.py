"""Puts into words the reason for a hinted move in Ramee."""

from bot.words.games.cards import faces
from bot.words.text import _
from engine.cards import Card
from engine.game import Reason

MOST_CARDS_NAMED = 4


def worded(reason: Reason[Card]) -> str:
    return {
        "complete": _("Your hand is complete."),
        "no partner": _("No card of yours goes with it."),
        "stray": _("None of your melds needs it."),
        "spare": _("Your melds can spare it."),
        "nothing to take": _("There is no open card that you may take."),
        "open card makes no meld": _("The open card makes no meld with your cards."),
        "completes": _("It completes your hand."),
        "joker": _("It is a joker."),
        "makes a meld": _("It makes a meld with {cards}."),
        "makes a dublee": _("It makes a dublee."),
        "has partners": _("It goes with {cards}."),
        "hopeless": _("You lack a run, and playing on is likely to cost more."),
        "best odds": _("A hard computer likes its odds best."),
    }[reason.code].format(cards=faces(reason.cards[:MOST_CARDS_NAMED]))
