"""Writes a player's private message in House Thirteen: their cards, and one question with its buttons."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias, cast

from msgspec.structs import replace

from bot.games.house.cards import face
from bot.games.house.events import face_name, news
from bot.games.house.hand import holding, lay_all_label, move_label, question
from bot.games.keyboard import (
    MOST_MOVE_ROWS,
    Choosing,
    HandLayout,
    Key,
    Offer,
    Shortcut,
    Style,
    even_rows,
    offer_rows,
    offers_that_fit,
)
from bot.games.words import Names
from bot.text import (
    _,
    bold,
    dotted,
    length,
    lines,
    paragraphs,
    unbroken,
)
from engine.house import DONE, ROLL, TAKE, Card, Move, View, assist

Rows: TypeAlias = Sequence[Sequence[Key]]

MOST_OFFERS = 3


def hand_layout(view: View, names: Names, choosing: Choosing) -> HandLayout:
    def with_news(heading: str, *rest: str) -> str:
        room = choosing.room - length(paragraphs(heading, *rest)) - len("\n\n")
        return paragraphs(lines(heading, news(view, names, choosing.made_for, room)), *rest)

    if not view.hand:
        return HandLayout(with_news("", _("You have escaped the house. The others play on.")))
    cards = [face(card) for card in view.hand]
    if view.to_move != view.seat:
        return HandLayout(with_news(bold(_("Your hand")), holding(view)), cards=cards)
    ask, offers = _question(view, names, [view.hand[place] for place in choosing.picked])
    rolled = _("You rolled 🎲 {face}.").format(face=bold(face_name(view.face))) if view.face else ""
    text = with_news(bold(_("Your turn")), holding(view), lines(rolled, ask))
    instead = _offers((move for move in (ROLL, TAKE, DONE) if move in view.moves), view, names, "primary")
    return HandLayout(text, offers, instead, cards)


def _question(view: View, names: Names, picked: Sequence[Card]) -> tuple[str, Rows]:
    ask = question(view, names, picked)
    match view.question:
        case "draw":
            both = [[Shortcut(_("Draw both from the top"))]] if view.draws_left > 1 else []
            return ask, [*even_rows(_offers(view.moves, view, names, "primary")), *both]
        case "give":
            gifts = _offers(assist.offered_gifts(view, picked)[:MOST_OFFERS], view, names)
            return ask, _in_order(gifts, view, MOST_MOVE_ROWS)
        case "curse" | "trade":
            return _which_rival(view, names, ask)
    return _lay_or_not(view, names, picked, ask)


def _which_rival(view: View, names: Names, ask: str) -> tuple[str, Rows]:
    offers = _offers(view.moves, view, names)
    if len(rows := offer_rows(offers)) <= MOST_MOVE_ROWS:
        return ask, rows
    # Long names leave no room on a button for anything else.
    rivals = sorted(view.rivals)
    counts = dotted(*(unbroken(f"{names[seat]}: {view.counts[seat]}") for seat in rivals))
    bare = [replace(offer, label=names[seat]) for offer, seat in zip(offers, rivals, strict=True)]
    return lines(_("Cards held: {counts}").format(counts=counts), ask), even_rows(bare, most=2)


def _offers(moves: Iterable[Move], view: View, names: Names, style: Style = "") -> list[Offer]:
    best = assist.advised(view)
    return [
        Offer(move_label(move, view, names), move, "success" if move == best else style) for move in moves
    ]


def _in_order(offers: Sequence[Offer], view: View, rows: int) -> list[list[Offer]]:
    return offers_that_fit(offers, rows, lambda offer: assist.offer_order(view, cast(Move, offer.move)))


def _lay_or_not(view: View, names: Names, picked: Sequence[Card], ask: str) -> tuple[str, Rows]:
    lays = assist.offered_lays(view, picked)
    offers = _offers(lays[:MOST_OFFERS], view, names)
    all_sets: Rows = []
    if not picked and (label := lay_all_label(view)):
        all_sets = [[Shortcut(label)]]
        offers = [replace(offer, style="") for offer in offers]  # one green button is enough
    rows = _in_order(offers, view, MOST_MOVE_ROWS - 1 - len(all_sets))
    text = lines(ask, _("Tap cards to find other sets.") * (sum(map(len, rows)) < len(lays)))
    return text, [*all_sets, *rows]
