"""Words a hand of Thirteen: what its owner must beat, their plays, and why some cards are none."""

from collections.abc import Sequence

from bot.games.cards import face, faces
from bot.games.words import Names
from bot.text import _, bold, lines, ngettext, pgettext
from engine.cards import Card
from engine.thirteen import Move, View, assist, classify
from engine.thirteen.shapes import Cards

MOST_CARDS_NAMED = 9
"""On one button. A longer play is named by its ends."""


def shape_named(view: View, cards: Cards) -> str:
    """Such as `pair 3♠ 3♥`."""
    return shape(view, cards).format(cards=bold(faces(cards)))


def shape(view: View, cards: Cards) -> str:
    """Such as `pair {cards}`."""
    return {
        "single": _("single {cards}"),
        "pair": _("pair {cards}"),
        "triple": _("triple {cards}"),
        "quad": _("quad {cards}"),
        "straight": _("straight {cards}"),
        "pair run": _("pair run {cards}"),
    }[assist.kind_of_play(view, cards)]


def sits_out(view: View) -> str:
    """Why this player has no more part in the deal, if they have none."""
    if not view.hand:
        return _("You are out of cards. The others play on.")
    text = _("You are frozen: somebody went out before you had played a card. The others play on.")
    return text * (view.seat in view.frozen)


def task(view: View, names: Names) -> str:
    if view.played_by is not None and view.to_beat:
        return _("Beat {name}'s {play}").format(
            name=names[view.played_by], play=shape_named(view, view.to_beat)
        )
    if view.opening_card:
        return _("Open with a play that holds {card}").format(card=bold(face(view.opening_card)))
    return _("Lead anything.")


def asked_again(view: View) -> str:
    text = _("You passed, but four or more pairs in a row may still chop. Chop, or pass again.")
    return text * (view.seat in view.passed)


def move_name(move: Move) -> str:
    return faces(move.cards) or pgettext("a move", "pass")


def play_label(view: View, move: Move) -> str:
    cards = move.cards
    if len(cards) <= MOST_CARDS_NAMED:
        return _("Play {cards}").format(cards=faces(cards))
    if assist.kind_of_play(view, cards) == "pair run":
        label = ngettext("Play {n} pair, {low} to {top}", "Play {n} pairs, {low} to {top}", len(cards) // 2)
        return label.format(n=len(cards) // 2, low=face(cards[0]), top=face(cards[-1]))
    return _("Play straight {low} to {top}").format(low=face(cards[0]), top=face(cards[-1]))


def refusal(reason: str, view: View) -> str:
    """Empty for a reason that all games share."""
    match reason:
        case "leader cannot pass":
            return _("You lead, so you cannot pass. Choose a play.")
        case "no shape" if view.rules.northern:
            return _("That is no pair, triple, quad or straight.")
        case "no shape":
            return _("That is no pair, triple, quad, straight or pair run.")
        case "two colours":
            return _("A pair must be of one colour: ♠♣ or ♦♥.")
        case "mixed suits":
            return _("A straight must be of one suit.")
        case "wrong suit":
            return _suits_to_follow(view)
        case "only 2s left":
            return _("You may not be left with only 2s. Play them first.")
        case "needs the opening card" if view.opening_card:
            return _("The first play must hold {card}.").format(card=face(view.opening_card))
        case "wrong shape":
            return _("You need the same shape as {play}.").format(play=shape_named(view, view.to_beat))
        case "too low":
            return _("That does not beat {cards}.").format(cards=faces(view.to_beat))
        case "only four pairs after a pass":
            return _("After a pass, only four or more pairs in a row may chop.")
        case "can chop":
            return _("Your run of pairs can chop this, so you cannot pass ahead.")
        case "already passed" if assist.outlasts_a_pass(view):
            return _("You have passed already. I will ask you again if you can chop.")
        case "already passed":
            return _("You have passed already. You are back in when the next round starts.")
        case "nothing led":
            return _("Nothing has been led yet.")
    return ""


def _suits_to_follow(view: View) -> str:
    table = classify(view.to_beat, view.rules)
    if not table or not table.suits or table.is_bomb:
        return ""
    symbols = " ".join(suit.symbol for suit in sorted(table.suits))
    return _("Follow {suits}. Only 2s need not.").format(suits=symbols)


def no_answer(barred: Cards) -> str:
    """`barred` would beat the play, if it did not leave only 2s."""
    if barred:
        return _("{cards} would beat it, but you may not be left with only 2s.").format(cards=faces(barred))
    return _("Nothing in your hand beats it.")


def advice(view: View, picked: Sequence[Card], plays: Sequence[Move]) -> str:
    if plays:
        return ""
    if not any(move.cards for move in view.moves):
        barred = assist.barred_answer(view)
        return lines(no_answer(barred), _suits_to_follow(view) * (not barred))
    return f"{faces(picked)}: {refusal(assist.objection(view, picked) or '', view)}"
