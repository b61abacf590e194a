"""A Ramee hand: a turn is a draw, and then a discard."""

from bot.chat.games.cards import faces
from bot.chat.games.contract import Choosing, Fold, HandLayout, Key, Names, Offer, Pick, offer_rows
from bot.chat.games.ramee.layout import jokers_line, laid_out, marked, still_needed
from bot.chat.screens.screen import Style, even_rows
from bot.chat.words import _, bold, dotted, lines, paragraphs
from engine.cards import Card
from engine.ramee import DRAW_OPEN, DRAW_STOCK, DROP, Move, View, suggested, winning_discards

DISCARDS_OFFERED = 3
TAKES_LISTED = 5


def taken_by(view: View, seat: int) -> list[Card]:
    """The latest cards that this seat took from the open pile."""
    taken = [card for who, verb, card in view.history if who == seat and verb == DRAW_OPEN.verb and card]
    return taken[-TAKES_LISTED:]


def piles_line(view: View) -> str:
    top = _("Open card: {card}").format(card=bold(marked(view.open_card, view))) if view.open_card else ""
    return dotted(top, _("Stock: {n}").format(n=view.stock))


def hand_layout(view: View, names: Names, choosing: Choosing) -> HandLayout:
    assert view.seat is not None
    if view.out[view.seat]:
        return HandLayout(_("You are out of this deal. The others play on."))
    # The buttons keep the order of suits and ranks, so they stay put whatever the melds do.
    cards = even_rows([Pick(marked(card, view), place) for place, card in enumerate(view.hand)])
    melds = lines(laid_out(view.hand, view, view.drawn), still_needed(view)) if view.rules.assist else ""
    if view.to_move != view.seat:
        return HandLayout(paragraphs(lines(bold(_("Your hand")), jokers_line(view)), melds), cards)
    if not view.drawn:
        task = lines(dotted(bold(_("Your turn")), _("draw a card")), piles_line(view), jokers_line(view))
        return HandLayout(paragraphs(task, melds), [*_drop(view, choosing), *cards, _draws(view)])
    picked = view.hand[choosing.picked[0]] if choosing.picked else None
    winning = winning_discards(view.hand, view.wild, view.rules) if view.rules.assist else ()
    if winning:
        # No plain discard is offered, so the win cannot be thrown away.
        last = picked if picked and picked in winning else winning[0]
        offers = [_offer(Move("declare", last), view, "success")]
        melds = laid_out(view.hand, view, view.drawn)
    else:
        offers = _discards(view, view.drawn, picked)
    task = lines(
        dotted(bold(_("Your turn")), _("your hand is complete!") if winning else _("discard a card")),
        _("You drew {card}").format(card=f"<u>{bold(marked(view.drawn, view))}</u>"),
        jokers_line(view),
        "" if winning else _next_player(view, names),
    )
    return HandLayout(paragraphs(task, melds), [*offer_rows(offers), *cards])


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


def _drop(view: View, choosing: Choosing) -> list[list[Key]]:
    if DROP not in view.moves:
        return []
    if not choosing.unfolded:
        return [[Fold(_("Drop…"), unfold=True)]]
    # The button under the thumb is the harmless one, in case of a double tap.
    return [[_offer(DROP, view, "danger")], [Fold(_("Stay in"), unfold=False)]]


def _discards(view: View, drawn: Card, picked: Card | None) -> list[Offer]:
    cards = suggested(view)[:DISCARDS_OFFERED] if view.rules.assist else []
    if picked:
        cards = [picked]
    elif drawn not in cards:
        cards = [*cards[: DISCARDS_OFFERED - 1], drawn]
    offers = [_offer(Move("discard", card), view, "" if n else "success") for n, card in enumerate(cards)]
    if picked and not view.rules.assist:
        offers.append(_offer(Move("declare", picked), view, "danger"))
    return offers


def _next_player(view: View, names: Names) -> str:
    assert view.seat is not None
    if not view.rules.assist:
        return _("To declare, first tap the card that you will put down.")
    seats = ((view.seat + step) % len(names) for step in range(1, len(names)))
    seat = next(seat for seat in seats if not view.out[seat])
    taken = taken_by(view, seat)
    return _("{name} is next, and took {cards}").format(name=names[seat], cards=faces(taken)) if taken else ""
