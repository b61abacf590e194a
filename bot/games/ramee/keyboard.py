"""Writes a player's private message in Ramee: their cards, and the buttons to draw and then to discard."""

from collections.abc import Sequence
from functools import partial

from bot.games.keyboard import Choosing, Fold, HandLayout, Key, Offer, offer_rows, style_of, with_news
from bot.games.ramee import twentyone
from bot.games.ramee.layout import jokers_line, laid_out, marked, sits_out, still_needed
from bot.games.ramee.stakes import unchecked_declaration
from bot.games.ramee.turns import move_label, next_took, piles_line, turn_line, why_no_take
from bot.games.words import Names
from bot.text import _, bold, dotted, lines, paragraphs, pgettext
from engine.cards import Card, without
from engine.ramee import DRAW_OPEN, DRAW_STOCK, DROP, Move, View, assist

DISCARDS_OFFERED = 3


def hand_layout(view: View, names: Names, choosing: Choosing) -> HandLayout:
    assert view.seat is not None
    if view.out[view.seat]:
        return HandLayout(sits_out(view))
    # The buttons keep the order of suits and ranks, so they stay put whatever the melds do.
    cards = [marked(card, view) for card in view.hand]
    picked = view.hand[choosing.picked[0]] if choosing.picked else None
    winning = assist.winning_card(view, picked)
    melds = _melds(view, winning)
    if view.to_move != view.seat:
        return HandLayout(paragraphs(lines(bold(_("Your hand")), jokers_line(view)), melds), cards=cards)
    recommended = assist.recommended(view, picked)

    def offer(move: Move) -> Offer:
        is_picked = picked is not None and move.card == picked
        return Offer(move_label(move, view), move, style_of(move, recommended, is_picked))

    def text(task: str, *facts: str) -> str:
        heading, rest = dotted(bold(_("Your turn")), task), paragraphs(lines(*facts), melds)
        return with_news(heading, partial(_news, view, names), rest, choosing, len(view.history))

    if not view.drawn:
        draws = [offer(move) for move in (DRAW_STOCK, DRAW_OPEN) if move in view.moves]
        offers, controls = _with_grave_move(view, choosing, [draws], DROP if DROP in view.moves else None)
        return HandLayout(
            text(_("draw a card"), piles_line(view), why_no_take(view), jokers_line(view)),
            offers,
            controls,
            cards,
        )
    task = text(
        _("your hand is complete!") if winning else _("discard a card"),
        _("You drew {card}").format(card=f"<u>{bold(marked(view.drawn, view))}</u>"),
        jokers_line(view),
        "" if winning else _next_player(view, names),
    )
    moves = assist.offered_throws(view, picked, DISCARDS_OFFERED)
    unchecked = next((move for move in moves if move.verb == "declare" and not winning), None)
    throws = [offer(move) for move in moves if move != unchecked]
    offers, controls = _with_grave_move(view, choosing, offer_rows(throws), unchecked)
    return HandLayout(task, offers, controls, cards)


def _melds(view: View, winning: Card | None) -> str:
    if not view.rules.assist:
        return ""
    assert view.seat is not None
    if winning:
        kept = without(view.hand, [winning])
        return lines(
            laid_out(assist.layout(view, kept), view),
            twentyone.value_line(view, kept),
            _("To put down: {card}").format(card=marked(winning, view)),
        )
    split = assist.layout(view, view.hand)
    return lines(
        laid_out(split, view, None if view.rules.tie_break else assist.loss(view, split, view.seat)),
        still_needed(split),
        twentyone.hand_notes(view, view.hand),
    )


def _news(view: View, names: Names, since: int) -> list[str]:
    """The others' turns. Shared code tells of those that were played for this seat."""
    told = [turn_line(turn, view, names) for turn in assist.turns(view, since) if turn.seat != view.seat]
    if any(moves > since for moves in view.rebuilt_at):
        told.append(_("The open pile was shuffled into a new stock."))
    return told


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
        return [[Offer(unchecked_declaration(view), grave, "danger")]], [Fold(_("Not yet"), unfold=False)]
    return [[Offer(move_label(grave, view), grave, "danger")]], [Fold(_("Stay in"), unfold=False)]


def _next_player(view: View, names: Names) -> str:
    if not view.rules.assist:
        return _("To declare, first tap the card that you will put down.")
    return next_took(view, names)
