"""Writes a player's private message in Thirteen: what they must beat, the likeliest plays, their cards."""

from collections.abc import Sequence

from bot.games.cards import face, faces
from bot.games.keyboard import (
    MOST_MOVE_ROWS,
    Choosing,
    EarlyOffer,
    HandLayout,
    Offer,
    offers_that_fit,
    style_of,
    with_news,
)
from bot.games.thirteen import stakes
from bot.games.thirteen.hand import (
    advice,
    asked_again,
    move_name,
    play_label,
    sits_out,
    task,
)
from bot.games.words import Names
from bot.text import _, bold, count_cards, dotted, lines, pgettext, unbroken
from engine.cards import Card
from engine.thirteen import PASS, Move, View, assist

MOST_OFFERS = 4


def _rival_line(view: View, rival: assist.Rival, names: Names) -> str:
    """A line for each player and not for each move, so that many rounds fit in one message."""
    if rival.seat in view.frozen:
        return f"{names[rival.seat]}: {pgettext('a player is', 'frozen')}"
    moves = [unbroken(move_name(move)) for move in rival.moves] + [_("passed this round")] * rival.has_passed
    who = f"{names[rival.seat]} ({count_cards(view.counts[rival.seat])})"
    return f"{who}: {', '.join(moves)}" if moves else who


def _offers(
    view: View, plays: Sequence[Move], recommended: Move, picked: Sequence[Card]
) -> dict[Offer, Move]:
    """The first plays that differ in their labels."""
    labelled: dict[str, Move] = {}
    for move in plays:
        labelled.setdefault(play_label(view, move), move)
        if len(labelled) == MOST_OFFERS:
            break
    return {
        Offer(label, move, style_of(move, recommended, len(move.cards) == len(picked))): move
        for label, move in labelled.items()
    }


def hand_layout(view: View, names: Names, choosing: Choosing) -> HandLayout:
    if why := sits_out(view):
        return HandLayout(lines(why, faces(view.hand)))
    cards = [face(card) for card in view.hand]
    by_suit = [view.hand.index(card) for card in assist.by_suit(view)]
    if view.to_move != view.seat:
        text = dotted(bold(_("Your hand")), count_cards(len(view.hand)))
        if choosing.ahead:
            text = lines(text, _("You will pass if your turn comes in this round."))
        if assist.outlasts_a_pass(view):
            text = lines(text, _("Even after a pass, I will ask you if your run of pairs can chop."))
        early = EarlyOffer(_("Undo pass"), None) if choosing.ahead else EarlyOffer(_("Pass ahead"), PASS)
        return HandLayout(text, controls=[early], cards=cards, by_suit=by_suit)
    picked = [view.hand[place] for place in sorted(choosing.picked)]
    plays, recommended = assist.offered_plays(view, picked), assist.recommended(view)
    text = with_news(
        bold(_("Your turn")),
        lambda since: (
            *(_rival_line(view, rival, names) for rival in assist.rivals(view, since)),
            *stakes.settled_chops(view, names, since),
        ),
        lines(
            stakes.standing_chop(view, names),
            task(view, names),
            asked_again(view),
            advice(view, picked, plays),
        ),
        choosing,
        len(view.history),
    )
    offers = _offers(view, plays, recommended, picked)
    rows = offers_that_fit(
        list(offers),
        MOST_MOVE_ROWS - bool(view.to_beat),
        lambda offer: assist.button_order(offers[offer]),
    )
    passing = Offer(pgettext("button", "Pass"), PASS, style_of(PASS, recommended))
    return HandLayout(text, rows, [passing] * bool(view.to_beat), cards, by_suit)
