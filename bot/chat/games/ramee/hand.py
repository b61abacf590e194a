"""Writes a player's private message in Ramee: their cards, and the buttons to draw and then to discard."""

from collections.abc import Sequence

from bot.chat.games.cards import faces
from bot.chat.games.contract import Choosing, Fold, HandLayout, Key, Names, Offer, offer_rows
from bot.chat.games.ramee.layout import jokers_line, laid_out, marked, still_needed
from bot.chat.screen import Style
from bot.chat.words import _, bold, dotted, lines, paragraphs, pgettext
from engine.ramee import DRAW_OPEN, DRAW_STOCK, DROP, Move, View, assist

DISCARDS_OFFERED = 3
TAKES_LISTED = 5


def taken_by(view: View, seat: int) -> str:
    """The latest cards that this seat took from the open pile."""
    return faces(view.taken(seat)[-TAKES_LISTED:])


def piles_line(view: View) -> str:
    top = _("Open card: {card}").format(card=bold(marked(view.open_card, view))) if view.open_card else ""
    return dotted(top, _("Stock: {n}").format(n=view.stock))


def hand_layout(view: View, names: Names, choosing: Choosing) -> HandLayout:
    assert view.seat is not None
    if view.out[view.seat]:
        return HandLayout(_("You are out of this deal. The others play on."))
    # The buttons keep the order of suits and ranks, so they stay put whatever the melds do.
    cards = [marked(card, view) for card in view.hand]
    melds = lines(laid_out(view.hand, view, view.drawn), still_needed(view)) if view.rules.assist else ""
    if view.to_move != view.seat:
        return HandLayout(paragraphs(lines(bold(_("Your hand")), jokers_line(view)), melds), cards=cards)
    if not view.drawn:
        task = lines(dotted(bold(_("Your turn")), _("draw a card")), piles_line(view), jokers_line(view))
        drop = DROP if DROP in view.moves else None
        offers, controls = _with_grave_move(view, choosing, [_draws(view)], drop)
        return HandLayout(paragraphs(task, melds), offers, controls, cards)
    picked = view.hand[choosing.picked[0]] if choosing.picked else None
    if winning := assist.is_complete(view):
        melds = laid_out(view.hand, view, view.drawn)
    task = lines(
        dotted(bold(_("Your turn")), _("your hand is complete!") if winning else _("discard a card")),
        _("You drew {card}").format(card=f"<u>{bold(marked(view.drawn, view))}</u>"),
        jokers_line(view),
        "" if winning else _next_player(view, names),
    )
    first, *others = assist.offered_throws(view, picked, DISCARDS_OFFERED)
    # A declaration that does not come first has not been checked.
    unchecked = next((move for move in others if move.verb == "declare"), None)
    throws = [
        _offer(first, view, "success"),
        *(_offer(move, view, "") for move in others if move != unchecked),
    ]
    offers, controls = _with_grave_move(view, choosing, offer_rows(throws), unchecked)
    return HandLayout(paragraphs(task, melds), offers, controls, cards)


def move_label(move: Move, view: View) -> str:
    if move.card:
        label = _("Discard {card}") if move.verb == "discard" else _("Declare, with {card} face down")
        return label.format(card=marked(move.card, view))
    if move == DRAW_OPEN and view.open_card:
        return _("Take {card}").format(card=marked(view.open_card, view))
    return _("Drop out and lose {n}").format(n=view.drop_cost) if move == DROP else _("Draw from stock")


def _offer(move: Move, view: View, style: Style) -> Offer:
    return Offer(move_label(move, view), move, style)


def _draws(view: View) -> list[Key]:
    return [_offer(move, view, "primary") for move in (DRAW_STOCK, DRAW_OPEN) if move in view.moves]


def _with_grave_move(
    view: View, choosing: Choosing, offers: Sequence[Sequence[Key]], grave: Move | None
) -> tuple[Sequence[Sequence[Key]], list[Key]]:
    """The offers and controls. A move that can lose the deal has a button of its own, which asks first."""
    if not grave:
        return offers, []
    if not choosing.unfolded:
        label = pgettext("button", "Drop…") if grave == DROP else pgettext("button", "Declare…")
        return offers, [Fold(label, unfold=True)]
    if grave.card:
        label = _("Declare, and lose {n} if wrong").format(n=view.rules.wrong_declaration)
        return [[Offer(label, grave, "danger")]], [Fold(_("Not yet"), unfold=False)]
    return [[_offer(grave, view, "danger")]], [Fold(_("Stay in"), unfold=False)]


def _next_player(view: View, names: Names) -> str:
    if not view.rules.assist:
        return _("To declare, first tap the card that you will put down.")
    seat = view.still_in[1]
    taken = taken_by(view, seat)
    return _("{name} is next, and took {cards}").format(name=names[seat], cards=taken) if taken else ""
