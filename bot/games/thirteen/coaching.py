"""Words the hints, warnings and lesson of Thirteen."""

from bot.games.cards import faces
from bot.games.thirteen.hand import no_answer
from bot.games.words import Names
from bot.text import _, ngettext
from engine.cards import Card
from engine.game import Reason


def worded(reason: Reason[Card]) -> str:
    return {
        "nothing beats it": no_answer(reason.cards),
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
        "sheds the lowest": _("It gets rid of {cards}, your lowest card."),
        "lowest answer": _("It is your lowest play that beats {cards}."),
        "higher cards out": _("Cards still out that are higher than {cards}: {n}."),
        "higher cards follow": _("Cards still out that are higher than {cards} and may follow it: {n}."),
        "no nearer": _("Playing {cards} brought you no nearer to going out."),
        "blocks the next": _("The next player had one card, and this is harder for them to beat."),
        "fewer plays": ngettext(
            "You could then go out in {n} play. After your move it took more.",
            "You could then go out in {n} plays. After your move it took more.",
            reason.count,
        ),
        "harder to beat": _("The others had fewer possible answers to it than to {cards}."),
        "too long to beat": _("Nobody had enough cards left to beat it."),
    }[reason.code].format(cards=faces(reason.cards), n=reason.count, points=reason.points)


def warning(reason: Reason[Card], names: Names) -> str:
    return {
        "next has one card": _("{name} is next, with one card. A low single could let them out."),
        "twos rot": _("The deal may end soon. Left in your hand, {cards} would rot and cost you {points}."),
        "twos first": _("You cannot go out on a 2, so play {cards} while you have other cards."),
    }[reason.code].format(name=names[reason.seat], cards=faces(reason.cards), points=reason.points)


def said(rule: str) -> str:
    return {
        "the aim": _(
            "Be first to play all your cards. Ranks climb from 3 to K, then A, then 2."
            " Whoever has the lowest card starts. Play 3♠."
        ),
        "beating": _(
            "Each player in turn plays a higher card, or passes. Of two 9s the suit decides:"
            " ♠ is lowest, then ♣, ♦ and ♥. Play 9♥."
        ),
        "leading": _(
            "The others passed, so you lead a new round, with any shape."
            " Three or more ranks in a row, with no 2, are a straight. Play yours."
        ),
        "passing": _(
            "Only a higher straight of the same length beats that, and you have none."
            " Pass, and you sit out until the next round."
        ),
        "pairs": _(
            "Two cards of one rank are a pair, and three are a triple."
            " It takes a higher pair to beat this one. Play J♠ J♥."
        ),
        "ranks": _("You lead again. Only a 2, the highest rank, can beat your ace. Play A♥."),
        "bombs": _(
            "Four of a kind is a bomb, and so are three pairs in a row. A bomb beats a 2."
            " Play your four queens, and you are out!"
        ),
    }[rule]
