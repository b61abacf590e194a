"""Puts into words the reason for a hinted move in Ramee, and the warnings."""

from bot.words.games.cards import faces
from bot.words.games.contract import Names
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
        "worth playing": _("Playing on was likely to cost less than dropping."),
        "not complete": _("Your hand was not complete, so declaring lost the deal."),
        "keeps a joker": _("It keeps your joker."),
        "keeps a meld": _("Your melds are better with {cards}."),
        "does not feed": _("The next player had taken a card that goes with {cards}."),
        "keeps together": _("It keeps {cards} together, one card short of a meld."),
        "likelier": _("By the cards that were still unseen, it gave you the better odds."),
    }[reason.code].format(cards=faces(reason.cards[:MOST_CARDS_NAMED]))


def warning(reason: Reason[Card], names: Names) -> str:
    cards = faces(reason.cards[:MOST_CARDS_NAMED]) + " …" * (len(reason.cards) > MOST_CARDS_NAMED)
    text = _("Discarding {cards} could feed {name}, who took a card that goes with it.")
    return text.format(cards=cards, name=names[reason.seat])
