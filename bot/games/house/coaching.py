"""Words the hints, warnings and lesson of House Thirteen."""

from bot.games.house.cards import faces
from bot.games.words import Names
from bot.text import _, count_cards, count_points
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
        "keeps the cards": _("It keeps {set} for another turn."),
        "shorter hand": _("With only {cards}, you would have been nearer to escaping with none."),
        "known set": _("You had seen {set} go into that hand, and they are a set."),
        "frees a rival": _("With {points}, only the Devil kept them in. Your swap took it off them."),
        "only the Devil": _("With {points}, only the Devil kept you in, and three faces can rid you of it."),
        "may trade for fewer": _("A trade could have won you a hand of only {cards}."),
        "lays": _("Laying {set} in that turn would have brought you to {points}, with {cards} left."),
        "lays and gets out": _("Laying {set} in that turn would have got you out of the house."),
    }[reason.code].format(
        set=faces(reason.cards), cards=count_cards(reason.count), points=count_points(reason.points)
    )


def warning(reason: Reason[Card], names: Names) -> str:
    return {
        "last chance": _("The next escape ends the game, and you hold the Devil."),
        "feeds the neighbour": _("Giving {cards} would complete a set for {name}."),
    }[reason.code].format(name=names[reason.seat], cards=faces(reason.cards))


def said(rule: str) -> str:
    return {
        "the aim": _(
            "Escape the haunted house with 13 points, or with no cards left."
            " A turn starts with a blind draw from the player before you. Draw the face-down card."
        ),
        "objects": _(
            "You drew 🎭. Cards such as 🎭 and 🔔 are fragments of objects."
            " All three of one object are a set, which scores 4. Lay 🔔 🔔 🔔."
        ),
        "hauntings": _(
            "You may lay several sets in a turn. 🔥 is a resource, and 👻🔥 is its ghost."
            " A ghost with both its resources scores 3. Lay 👻🔥 🔥 🔥."
        ),
        "drawing": _("The player after you drew your 🔨. Everybody draws in the same way. Draw again."),
        "the Devil": _(
            "You drew the Devil 😈, and nobody escapes with it."
            " Instead of laying sets you may roll the die, which often gets rid of it. Roll."
        ),
        "the die": _(
            "The die can pass a card, swap hands or draw two. This face moves the Devil, and as you hold it,"
            " you choose who gets it. Hand it on."
        ),
        "the end": _(
            "That face brings the Devil to whoever rolls it without it."
            " The game ends when only two are left, and the one with the Devil loses. Draw again."
        ),
        "mixed": _(
            "You drew 👻🍇. Any three different fragments are a set too, but score only 1. Lay 🔑 🎩 🚪."
        ),
        "colours": _(
            "Ghosts of all five colours score 5, and so do resources. That makes 13. Lay them, and escape!"
        ),
    }[rule]
