"""Writes the turns of Ramee as the table saw them, a line for each, and the cut and the discards."""

from bot.games.cards import face, faces
from bot.games.ramee.layout import marked, why_wrong
from bot.games.ramee.stakes import drop_label
from bot.games.words import Names
from bot.text import _, bold, dotted, folded, lines, pgettext
from engine.ramee import DRAW_OPEN, DROP, Move, View, assist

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


def wrong_shows(view: View, names: Names) -> list[str]:
    """The cards that wrong declarers have shown, in a deal that goes on."""
    return [
        lines(_("{name} showed {cards}").format(name=names[seat], cards=faces(cards)), why_wrong(view, seat))
        for seat, cards in enumerate(view.shown)
        if cards
    ]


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


TAKES_LISTED = 5


def taken_by(view: View, seat: int) -> str:
    """The latest cards that this seat took from the open pile."""
    return faces(view.taken(seat)[-TAKES_LISTED:])


def next_took(view: View, names: Names) -> str:
    seat = view.still_in[1]
    taken = taken_by(view, seat)
    return _("{name} is next, and took {cards}").format(name=names[seat], cards=taken) if taken else ""


def piles_line(view: View) -> str:
    top = _("Open card: {card}").format(card=bold(marked(view.open_card, view))) if view.open_card else ""
    return dotted(top, _("Stock: {n}").format(n=view.stock))


def why_no_take(view: View) -> str:
    """For the mover, before they draw."""
    return _("A discarded joker cannot be taken.") if view.open_card and DRAW_OPEN not in view.moves else ""


def move_label(move: Move, view: View) -> str:
    if move.card:
        label = _("Discard {card}") if move.verb == "discard" else _("Declare, with {card} face down")
        return label.format(card=marked(move.card, view))
    if move == DRAW_OPEN and view.open_card:
        return _("Take {card}").format(card=marked(view.open_card, view))
    return drop_label(view) if move == DROP else _("Draw from stock")
