"""Writes the turns of Ramee as the table saw them, a line for each."""

from bot.chat.games.contract import Names
from bot.chat.games.ramee.layout import marked
from bot.chat.words import _, pgettext
from engine.ramee import View, assist


def turn_line(turn: assist.Turn, view: View, names: Names) -> str:
    """A draw from the stock goes without saying, unless its card is known."""
    steps = []
    if turn.drew:
        text = _("drew {cards} from the stock") if turn.is_from_stock else _("took {cards}")
        steps.append(text.format(cards=marked(turn.drew, view)))
    if turn.put_down:
        text = _("discarded {card}") if turn.end == "discard" else _("put down {card}")
        steps.append(text.format(card=marked(turn.put_down, view)))
    if turn.end != "discard":
        steps.append(
            {
                "drop": pgettext("a player has", "dropped"),
                "declaration": pgettext("a player has", "declared"),
                "wrong declaration": _("declared wrongly"),
            }[turn.end]
        )
    return f"{names[turn.seat]}: {', '.join(steps)}"
