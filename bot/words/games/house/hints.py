"""Puts into words the reason for a hinted move in House Thirteen, and the warnings."""

from bot.words.games.contract import Names
from bot.words.games.house.cards import faces
from bot.words.text import _, count_cards, count_points
from engine.game import Reason
from engine.house import Card


def worded(reason: Reason[Card]) -> str:
    return {
        "gives the Devil": _("It rids you of the Devil."),
        "smaller hand": _("It makes your hand smaller."),
        "spare card": _("It is in no set, and no one card would put it in one."),
        "gets out": _("It gets you out of the house."),
        "scores": _("It brings you to {points}, with {cards} left."),
        "their hand": _("They have {cards} and {points}."),
        "safe deck": _("The Devil is never in the deck."),
        "may lose the Devil": _("Three faces of the four rid you of the Devil."),
        "no set": _("You have no set to lay."),
        "may trade down": _("A trade could win you a shorter hand."),
        "may trade for a set": _("A trade could win you a set that you have seen."),
        "may pass": _("A pass would make your hand smaller."),
        "sets cost": _("Each set that you may lay costs a point."),
        "keeps the cards": _("It keeps your cards for another turn."),
        "shorter hand": _("With only {cards}, you would have been nearer to escaping with none."),
        "known set": _("You had seen a whole set go into that hand."),
        "another set": _("You could have gone on to lay another set in that turn."),
    }[reason.code].format(cards=count_cards(reason.count), points=count_points(reason.points))


def warning(reason: Reason[Card], names: Names) -> str:
    return {
        "last chance": _("The next escape ends the game, and you hold the Devil."),
        "feeds the neighbour": _("Giving {cards} would complete a set for {name}."),
    }[reason.code].format(name=names[reason.seat], cards=faces(reason.cards))
