"""A Ramee hand: a turn is a draw, and then a discard."""

from bot.games.cards import face, faces
from bot.games.contract import Choosing, Fold, HandLayout, Key, Names, Offer, Pick, offer_rows
from bot.games.ramee.layout import jokers_line, laid_out, marked, still_needed
from bot.screens.screen import even_rows
from bot.words import _, bold, dotted, lines, paragraphs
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
        offers = [Offer(_declare_label(last), Move("declare", last), "success")]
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


def _draws(view: View) -> list[Key]:
    draws: list[Key] = [Offer(_("Draw from stock"), DRAW_STOCK, "primary")]
    if view.open_card and DRAW_OPEN in view.moves:
        draws.append(Offer(_("Take {card}").format(card=marked(view.open_card, view)), DRAW_OPEN, "primary"))
    return draws


def _drop(view: View, choosing: Choosing) -> list[list[Key]]:
    if DROP not in view.moves:
        return []
    if not choosing.unfolded:
        return [[Fold(_("Drop…"), unfold=True)]]
    # The button under the thumb is the harmless one, in case of a double tap.
    drop = Offer(_("Drop out and lose {n}").format(n=view.drop_cost), DROP, "danger")
    return [[drop], [Fold(_("Stay in"), unfold=False)]]


def _discards(view: View, drawn: Card, picked: Card | None) -> list[Offer]:
    cards = suggested(view)[:DISCARDS_OFFERED] if view.rules.assist else []
    if picked:
        cards = [picked]
    elif drawn not in cards:
        cards = [*cards[: DISCARDS_OFFERED - 1], drawn]
    offers = [
        Offer(
            _("Discard {card}").format(card=marked(card, view)), Move("discard", card), "" if n else "success"
        )
        for n, card in enumerate(cards)
    ]
    if picked and not view.rules.assist:
        offers.append(Offer(_declare_label(picked), Move("declare", picked), "danger"))
    return offers


def _declare_label(card: Card) -> str:
    return _("Declare, with {card} face down").format(card=face(card))


def _next_player(view: View, names: Names) -> str:
    assert view.seat is not None
    if not view.rules.assist:
        return _("To declare, first tap the card that you will put down.")
    seats = ((view.seat + step) % len(names) for step in range(1, len(names)))
    seat = next(seat for seat in seats if not view.out[seat])
    taken = taken_by(view, seat)
    return _("{name} is next, and took {cards}").format(name=names[seat], cards=faces(taken)) if taken else ""
