"""Writes the page that tells players the rules in force at their table of House Thirteen, with examples."""

from bot.text import _, bold, lines, paragraphs, pgettext, signed
from engine.house import Rules


def rules_page(rules: Rules) -> str:
    return paragraphs(
        lines(
            _("Escape the house by emptying your hand, or by reaching {n} points.").format(n=rules.target),
            _("When two players remain, the one with the Devil 😈 loses. Its holder cannot leave on points."),
        ),
        lines(
            bold(pgettext("heading", "Cards")),
            _("Five colours, 🔥 💧 🍀 ⭐ 🍇, each have two resources, and two ghosts such as 👻🔥."),
            _("13 objects, such as 🔑 and 🔔, are each broken into three fragments."),
        ),
        lines(
            bold(pgettext("heading", "Sets")),
            _("A ghost and both its resources: 👻🔥 🔥 🔥 +3"),
            _("A whole object: 🔑 🔑 🔑 +4"),
            _("A ghost of each colour, or a resource of each: 🔥 💧 🍀 ⭐ 🍇 +5"),
            _("Three different fragments: 🔑 🔔 👑 {points}").format(points=signed(rules.mixed_points)),
        ),
        lines(
            bold(pgettext("heading", "Turns")),
            _("Draw a face-down card from the player before you. Then lay sets, or roll the die."),
            _("The cards of whoever leaves on points form a deck, and you may take its top card instead."),
        ),
        lines(
            bold(_("The die 🎲")),
            _("Pass: give the next player a card."),
            _("Devil: if you hold it, give it to anyone. If not, it comes to you."),
            _("Trade: swap hands with anyone."),
            _("Draw two: draw two more face-down cards."),
            _("You may lay only sets that hold a card from this roll."),
        ),
        lines(
            bold(pgettext("heading", "Tips")),
            _("Keep it to yourself who holds the Devil."),
            _("You need not lay a set at once. Pick your moment to roll instead."),
        ),
        _(
            "Students of the Srishti Institute of Art, Design and Technology in Bangalore made this game"
            " as a team, at a game jam in 2020."
        ),
    )
