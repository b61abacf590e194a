"""Writes a player's private message in House Thirteen: their cards, and one question with its buttons."""

from collections.abc import Iterable, Sequence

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
from bot.chat.games.house.cards import face, faces
from bot.chat.games.house.events import face_name, news
from bot.chat.screen import Style, even_rows
from bot.chat.words import (
    _,
    bold,
    count_cards,
    dotted,
    lines,
    ngettext,
    paragraphs,
    signed,
    unbroken,
)
from engine.house import DEVIL, DONE, ROLL, TAKE, Card, Move, View, assist

MOST_OFFERS = 3
MOST_HINTS = 4


def hand_layout(view: View, names: Names, choosing: Choosing) -> HandLayout:
    if not view.hand:
        return HandLayout(lines(*news(view, names), _("You have escaped the house. The others play on.")))
    cards = [face(card) for card in view.hand]
    if view.to_move != view.seat:
        return HandLayout(
            paragraphs(lines(bold(_("Your hand")), *news(view, names)), _holding(view)), cards=cards
        )
    picked = [view.hand[place] for place in choosing.picked]
    question, offers = _question(view, names, picked)
    text = paragraphs(lines(bold(_("Your turn")), *news(view, names)), _holding(view), question)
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
        dotted(*(unbroken(faces(cards)) for cards in assist.groups(view))),
        *hints[:MOST_HINTS],
        _("{n} more sets are one card short.").format(n=len(hints) - MOST_HINTS)
        if hints[MOST_HINTS + 1 :]
        else lines(*hints[MOST_HINTS:]),
        dotted(count_cards(len(view.hand)), score),
        _("😈 You hold the Devil. Whoever is left with it loses.") if DEVIL in view.hand else "",
    )


def _question(view: View, names: Names, picked: Sequence[Card]) -> tuple[str, Sequence[Sequence[Key]]]:
    rolled = _("You rolled 🎲 {face}.").format(face=bold(face_name(view.face))) if view.face else ""
    match view.question:
        case "draw":
            assert view.previous is not None
            ask = _("Pick one of {name}'s face-down cards.").format(name=names[view.previous])
            both = [[Shortcut(_("Draw both from the top"))]] if view.draws_left > 1 else []
            return lines(rolled, bold(ask)), [*even_rows(_offers(view.moves, view, names, "primary")), *both]
        case "give":
            assert view.next is not None
            ask = _("Give {name} a card. Tap any card to offer it.").format(name=names[view.next])
            gifts = assist.offered_gifts(view, picked)[:MOST_OFFERS]
            return lines(rolled, bold(ask)), offer_rows(_offers(gifts, view, names))
        case "curse" | "trade":
            ask = _("Who gets the Devil?") if view.question == "curse" else _("Swap hands with whom?")
            return lines(rolled, bold(ask)), offer_rows(_offers(view.moves, view, names))
    return _lay_or_not(view, names, rolled, picked)


def move_label(move: Move, view: View, names: Names) -> str:
    if move.verb == "give":
        return _("Give {card}").format(card=faces(move.cards))
    if move.cards:
        label = _("Lay {cards} {points}") if move.verb == "lay" else _("Lay {cards} {points}, and more")
        return label.format(cards=faces(move.cards), points=signed(assist.points_for(view, move)))
    if move.number is None:
        return {ROLL: _("🎲 Roll"), TAKE: _("Take from the deck"), DONE: _("Finish my turn")}[move]
    if move.verb == "draw":
        return f"❓{move.number + 1}"
    if move.verb == "curse":
        return _("😈 to {name}").format(name=names[move.number])
    return f"{names[move.number]}: {count_cards(view.counts[move.number])}"


def _offers(moves: Iterable[Move], view: View, names: Names, style: Style = "") -> list[Offer]:
    return [Offer(move_label(move, view, names), move, style) for move in moves]


def _lay_or_not(
    view: View, names: Names, rolled: str, picked: Sequence[Card]
) -> tuple[str, Sequence[Sequence[Key]]]:
    sets = assist.offered_sets(view, picked)
    lays = [move for cards in sets[:MOST_OFFERS] for move in assist.ways_to_lay(view, cards, picked)]
    if sets:
        ask = (
            _("Lay a set, or roll the die.")
            if view.question == "act"
            else _("Lay a set, or finish your turn.")
        )
        ask = lines(bold(ask), _("Tap cards to find other sets.") if sets[MOST_OFFERS:] else "")
    elif picked:
        ask = _("No set that you may lay holds {cards}.").format(cards=faces(picked))
    else:
        ask = bold(_("No set to lay, so roll the die.") if view.question == "act" else _("No set to lay."))
    after_roll = _("You may lay only sets that hold a card from this roll.") if view.face else ""
    rows: list[Sequence[Key]] = []
    if not picked and (in_a_row := assist.every_set(view)):
        points = signed(assist.points_for(view, *in_a_row))
        label = ngettext("Lay all {n} set {points}", "Lay all {n} sets {points}", len(in_a_row))
        rows.append([Shortcut(label.format(n=len(in_a_row), points=points))])
        listed = dotted(*(unbroken(faces(move.cards)) for move in in_a_row))
        ask = lines(_("All your sets: {sets}").format(sets=listed), ask)
    rows += offers_that_fit(_offers(lays, view, names), MOST_MOVE_ROWS - 1 - len(rows))
    return lines(rolled, after_roll, ask), rows
