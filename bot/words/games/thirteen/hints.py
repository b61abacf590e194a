"""Puts into words the reason for a hinted move in Thirteen, and the warnings."""

from bot.words.games.cards import faces
from bot.words.games.contract import Names
from bot.words.text import _, ngettext
from engine.cards import Card
from engine.game import Reason


def worded(reason: Reason[Card]) -> str:
    return {
        "nothing beats it": _("Nothing in your hand beats it."),
        "keeps combinations": _("Any play would break up a combination."),
        "saves cards": _("It saves {cards} for later."),
        "goes out": _("It takes you out."),
        "unbeatable": _("No card still out can beat it."),
        "plays from out": ngettext(
            "It leaves you {n} play from out.", "It leaves you {n} plays from out.", reason.count
        ),
        "rival is close": ngettext(
            "Somebody has only {n} card left, so do not hold back.",
            "Somebody has only {n} cards left, so do not hold back.",
            reason.count,
        ),
        "chops": _("It is a chop, worth {points} unless you are chopped too."),
        "avoids freezing": _("Once you have played a card, you cannot be frozen."),
        "sheds leftovers": _("Left in your hand at the end, {cards} could cost you {points}."),
        "risks a chop": _("Playing {cards} would risk a chop."),
        "best odds": _("A hard computer likes its odds best."),
        "no nearer": _("Playing {cards} brought you no nearer to going out."),
        "blocks the next": _("The next player had one card, and this is harder for them to beat."),
        "fewer plays": ngettext(
            "You could then go out in {n} play. After your move it took more.",
            "You could then go out in {n} plays. After your move it took more.",
            reason.count,
        ),
        "harder to beat": _("It is harder to beat, so you are likelier to win the lead."),
        "played out": _("It did better when I played both out against hands that the others might hold."),
    }[reason.code].format(cards=faces(reason.cards), n=reason.count, points=reason.points)


def warning(reason: Reason[Card], names: Names) -> str:
    return {
        "next has one card": _("{name} is next, with one card. A low single could let them out."),
        "twos rot": _("The deal may end soon. Left in your hand, {cards} would rot and cost you {points}."),
    }[reason.code].format(name=names[reason.seat], cards=faces(reason.cards), points=reason.points)
