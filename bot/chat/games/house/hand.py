"""Writes a player's private message in House Thirteen: their cards, and one question with its buttons."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeAlias, cast

from bot.chat.games.contract import (
    MOST_MOVE_ROWS,
    Choosing,
    HandLayout,
    Key,
    Names,
    Offer,
    Shortcut,
    offer_rows,
    offers_that_fit,
)
from bot.chat.games.house.cards import face, faces, set_faces
from bot.chat.games.house.events import face_name, news
from bot.chat.screen import Style, even_rows
from bot.chat.words import (
    _,
    bold,
    count_cards,
    dotted,
    length,
    lines,
    ngettext,
    paragraphs,
    signed,
    unbroken,
)
from engine.house import DEVIL, DONE, ROLL, TAKE, Card, Move, View, assist
from engine.house.plans import LAST_CARD

Rows: TypeAlias = Sequence[Sequence[Key]]

MOST_OFFERS = 3
MOST_HINTS = 4


def hand_layout(view: View, names: Names, choosing: Choosing) -> HandLayout:
    def with_news(heading: str, *rest: str) -> str:
        room = choosing.room - length(paragraphs(heading, *rest)) - len("\n\n")
        return paragraphs(lines(heading, news(view, names, choosing.made_for, room)), *rest)

    if not view.hand:
        return HandLayout(with_news("", _("You have escaped the house. The others play on.")))
    cards = [face(card) for card in view.hand]
    if view.to_move != view.seat:
        return HandLayout(with_news(bold(_("Your hand")), _holding(view)), cards=cards)
    question, offers = _question(view, names, [view.hand[place] for place in choosing.picked])
    rolled = _("You rolled 🎲 {face}.").format(face=bold(face_name(view.face))) if view.face else ""
    text = with_news(bold(_("Your turn")), _holding(view), lines(rolled, question))
    instead = _offers((move for move in (ROLL, TAKE, DONE) if move in view.moves), view, names, "primary")
    return HandLayout(text, offers, instead, cards)


def _holding(view: View) -> str:
    assert view.seat is not None
    score = _("{points} of {target} points").format(points=view.points[view.seat], target=view.rules.target)
    hints = [
        _("{held} needs {card} for {points}").format(
            held=faces(held), card=face(missing), points=signed(points)
        )
        for held, missing, points in assist.lacking(view)
    ]
    return lines(
        set_faces(assist.groups(view)),
        *hints[:MOST_HINTS],
        _("{n} more sets are one card short.").format(n=len(hints) - MOST_HINTS)
        if hints[MOST_HINTS + 1 :]
        else lines(*hints[MOST_HINTS:]),
        dotted(count_cards(len(view.hand)), score),
        _("😈 You hold the Devil. Whoever is left with it loses.") * (DEVIL in view.hand),
        _("You have the points, and escape as soon as you are rid of it.") * assist.is_kept_in(view),
    )


def _question(view: View, names: Names, picked: Sequence[Card]) -> tuple[str, Rows]:
    match view.question:
        case "draw":
            assert view.previous is not None
            ask = _("Pick one of {name}'s face-down cards.").format(name=names[view.previous])
            both = [[Shortcut(_("Draw both from the top"))]] if view.draws_left > 1 else []
            return bold(ask), [*even_rows(_offers(view.moves, view, names, "primary")), *both]
        case "give":
            assert view.next is not None
            ask = _("Give {name} a card. Tap any card to offer it.").format(name=names[view.next])
            gifts = _offers(assist.offered_gifts(view, picked)[:MOST_OFFERS], view, names)
            return bold(ask), _in_order(gifts, view, MOST_MOVE_ROWS)
        case "curse" | "trade":
            return _which_rival(view, names)
    return _lay_or_not(view, names, picked)


def _which_rival(view: View, names: Names) -> tuple[str, Rows]:
    ask = bold(_("Who gets the Devil?") if view.question == "curse" else _("Swap hands with whom?"))
    offers = _offers(view.moves, view, names)
    if len(rows := offer_rows(offers)) <= MOST_MOVE_ROWS:
        return ask, rows
    # Long names leave no room on a button for anything else.
    rivals = sorted(view.rivals)
    counts = dotted(*(unbroken(f"{names[seat]}: {view.counts[seat]}") for seat in rivals))
    bare = [replace(offer, label=names[seat]) for offer, seat in zip(offers, rivals, strict=True)]
    return lines(_("Cards held: {counts}").format(counts=counts), ask), even_rows(bare, most=2)


def move_label(move: Move, view: View, names: Names) -> str:
    if move.verb == "give":
        return _("Give {card}").format(card=faces(move.cards))
    if move.cards:
        label = _("Lay {cards} {points}") if move.verb == "lay" else _("Lay {cards} {points}, and more")
        return label.format(cards=faces(move.cards), points=signed(assist.points_for(view, move)))
    if move.number is None:
        return {ROLL: _("🎲 Roll"), TAKE: _("Take from deck"), DONE: _("Finish my turn")}[move]
    if move.verb == "draw":
        return f"❓{move.number + 1}"
    if move.verb == "curse":
        return _("😈 to {name}").format(name=names[move.number])
    return f"{names[move.number]}: {count_cards(view.counts[move.number])}"


def _offers(moves: Iterable[Move], view: View, names: Names, style: Style = "") -> list[Offer]:
    best = assist.advised(view)
    return [
        Offer(move_label(move, view, names), move, "success" if move == best else style) for move in moves
    ]


def _in_order(offers: Sequence[Offer], view: View, rows: int) -> list[list[Offer]]:
    return offers_that_fit(offers, rows, lambda offer: assist.offer_order(view, cast(Move, offer.move)))


def _lay_or_not(view: View, names: Names, picked: Sequence[Card]) -> tuple[str, Rows]:
    lays = assist.offered_lays(view, picked)
    offers = _offers(lays[:MOST_OFFERS], view, names)
    all_sets: Rows = []
    if not picked and (in_a_row := assist.every_set(view)):
        points = signed(assist.points_for(view, *in_a_row))
        label = ngettext("Lay all {n} set {points}", "Lay all {n} sets {points}", len(in_a_row))
        all_sets = [[Shortcut(label.format(n=len(in_a_row), points=points))]]
        offers = [replace(offer, style="") for offer in offers]  # one green button is enough
    rows = _in_order(offers, view, MOST_MOVE_ROWS - 1 - len(all_sets))
    is_dead_end = bool(picked) and not lays
    text = lines(
        _("You may lay only sets that hold a card from this roll.") * bool(view.face),
        "" if picked else _advice(view),
        _("No set that you may lay holds {cards}.").format(cards=faces(picked)) * is_dead_end,
        bold(_choices(view)),
        _("Tap cards to find other sets.") * (sum(map(len, rows)) < len(lays)),
    )
    return text, [*all_sets, *rows]


def _advice(view: View) -> str:
    if not (plan := assist.advised_plan(view)):
        return ""
    if plan.gets_out:
        text = _("This gets you out: {sets}")
    elif plan.cards_kept == LAST_CARD:
        text = _("This leaves one card, which the next player must draw: {sets}")
    else:
        text = _("Best laid together: {sets}") * (len(plan.sets) > 1)
    return text.format(sets=set_faces(plan.sets))


def _choices(view: View) -> str:
    has_set = any(move.cards for move in view.moves)
    if DONE in view.moves:
        return _("Lay a set, or finish your turn.") if has_set else _("No set to lay.")
    if TAKE not in view.moves:
        return _("Lay a set, or roll the die.") if has_set else _("No set to lay, so roll the die.")
    if has_set:
        return _("Lay a set, roll the die, or take from the deck.")
    return _("No set to lay, so roll the die or take from the deck.")
