"""Words the hints, warnings and lesson of Ramee."""

from bot.games.cards import faces
from bot.games.words import Names
from bot.text import _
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
        "hopeless": _("You lack a run. Dropping costs {n}, and your cards as they are would cost {points}."),
        "drop costs": _("Dropping costs {n}, whatever your cards."),
        "in no pure run": _("It makes no pure run with your cards."),
        "sheds points": _("Left outside a meld, it would cost you {points}."),
        "open card needs a joker": _("The open card makes no meld unless you spend a joker."),
        "open card needs a melded card": _("The open card makes no meld without a card from your melds."),
        "does not complete": _("The open card would not complete your hand."),
        "known card": _("You are sure of {cards}, and cannot see the stock's card."),
        "had a pure run": _("You already had a pure run, {cards}."),
        "had a joker": _("You had a joker, {cards}, to make a meld with."),
        "not complete": _("Without {cards} your hand was not complete, so the declaration was wrong."),
        "keeps a joker": _("It keeps your joker."),
        "keeps a meld": _("It keeps the meld {cards}, which your discard broke up."),
        "keeps a dublee": _("It keeps the dublee {cards}, which your discard broke up."),
        "does not feed": _("The next player had taken a card that goes with {cards}."),
        "keeps together": _("It keeps {cards} together, one card short of a meld."),
    }[reason.code].format(cards=faces(reason.cards), n=reason.count, points=reason.points)


def warning(reason: Reason[Card], names: Names) -> str:
    cards = faces(reason.cards[:MOST_CARDS_NAMED]) + " …" * (len(reason.cards) > MOST_CARDS_NAMED)
    text = _("Discarding {cards} could feed {name}, who took a card that goes with it.")
    return text.format(cards=cards, name=names[reason.seat])


def said(rule: str) -> str:
    return {
        "the aim": _(
            "Be first to put all your cards into melds. One kind is a run: three or more in a row,"
            " of one suit. The open card makes a run with 4♥ 5♥. Take 6♥."
        ),
        "discarding": _("Each turn you draw one card, then discard one. K♦ goes with nothing. Discard it."),
        "the stock": _("The open card is no use this time. Draw an unseen card from the stock instead."),
        "sets": _(
            "Three or more of one rank are a set, the other kind of meld. You have three 7s. Discard J♥."
        ),
        "jokers": _(
            "A 9 was cut, so every 9 is a joker, and stands for any card. Your 9♦ makes a run of 10♠ and Q♠."
            " Only A♥ is left over. Draw from the stock."
        ),
        "declaring": _(
            "5♣ lengthens a run, so all but A♥ are in melds. You also need one pure run, with no joker,"
            " and you have two. Declare, and win!"
        ),
    }[rule]
