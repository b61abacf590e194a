"""What the lesson of House Thirteen says at each step."""

from bot.words.text import _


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
