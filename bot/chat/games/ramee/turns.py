"""Writes the turns of Ramee as the table saw them, a line for each, and the cut and the discards."""

from bot.chat.games.cards import face, faces
from bot.chat.games.contract import Names
from bot.chat.games.ramee.layout import marked
from bot.chat.words import _, folded, pgettext
from engine.ramee import View, assist

MOST_TAKES = 21
"""For each player, so that the longest deal at the largest table fits in a message."""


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


def cut_line(view: View, names: Names) -> str:
    return _("{name} cut {card}").format(name=names[view.first], card=face(view.cut))


def discards(view: View, names: Names) -> str:
    """The whole open pile and all that each player took from it, folded away."""
    if not any(verb == "discard" for _seat, verb, _card in view.history):
        return ""
    takes = []
    for seat, name in enumerate(names):
        if taken := view.taken(seat):
            cards = "… " * (len(taken) > MOST_TAKES) + faces(taken[-MOST_TAKES:])
            takes.append(f"{name}: {_('took {cards}').format(cards=cards)}")
    pile = _("Discards, latest first: {cards}").format(cards=faces(view.open_pile[::-1]))
    return folded(pile if view.open_pile else "", *takes)
