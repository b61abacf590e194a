"""A player's hand: the game lays it out, and this gives its buttons their data."""

from collections.abc import Sequence
from typing import Any

from bot.chat.buttons import Press, Verb, move_detail
from bot.chat.games import SCREENS
from bot.chat.games.contract import Choosing, EarlyOffer, Fold, HandLayout, Hint, Key, Offer, Pick, Shortcut
from bot.chat.screens.screen import Button, PrivateScreen
from bot.chat.screens.table import pause_note, resume_button
from bot.chat.words import _, lines, paragraphs, plain
from bot.table.state import Phase, Presence, Seat, Table


def empty_hand(owner: int) -> PrivateScreen:
    return PrivateScreen(_("Your next hand will appear here."), owner=owner)


def hand_screen(table: Table, seat: Seat) -> PrivateScreen:
    if table.phase is not Phase.PLAYING:
        result = next((notice.text for notice in table.notices if notice.live), "")
        if result and seat.hand and seat.hand.in_private:
            return PrivateScreen(paragraphs(result, _("Go back to the group to play on.")), owner=seat.id)
        return empty_hand(seat.id)
    view = table.view(seat)
    layout = SCREENS[table.game_name].hand(
        view, table.labels, Choosing(seat.picked, bool(seat.ahead), seat.unfolded)
    )
    if seat is table.mover and table.gives_hints and SCREENS[table.game_name].takes_thought(view):
        layout = _with_hint(table, seat, view, layout)
    text, rows = layout.text, [[_button(table, seat, view, key) for key in row] for row in layout.rows]
    if table.pause and seat is table.mover:
        text, rows = paragraphs(pause_note(table), text), [[resume_button(table)], *rows]
    elif seat.presence is Presence.AWAY:
        text = paragraphs(_("A computer is keeping your seat. Tap anything to take it back."), text)
    return PrivateScreen(text, rows, owner=seat.id)


def _with_hint(table: Table, seat: Seat, view: Any, layout: HandLayout) -> HandLayout:
    rows: list[Sequence[Key]] = [[Hint(_("Hint"))], *layout.rows]
    if not seat.hint:
        return HandLayout(layout.text, rows)
    screens, move = SCREENS[table.game_name], table.game.parse_move(seat.hint)
    # Above Hint, which stays under the thumb in case of a double tap.
    hinted = Offer(f"💡 {screens.move_label(move, view, table.labels)}", move, "primary")
    return HandLayout(lines(layout.text, f"💡 {screens.why(view, move)}"), [[hinted], *rows])


def _button(table: Table, seat: Seat, view: Any, key: Key) -> Button:
    def data(verb: Verb, stamp: int, detail: str) -> str:
        return str(Press(table.id, verb, stamp, view.seat, detail))

    label = plain(key.label)
    match key:
        case Offer(move=move, style=style):
            return Button(label, data(Verb.MOVE, table.counter, move_detail(move, view.hand)), style=style)
        case Shortcut():
            return Button(label, data(Verb.SHORTCUT, table.counter, ""), style="success")
        case EarlyOffer(move=move):
            detail = "" if move is None else move_detail(move, view.hand)
            return Button(label, data(Verb.MOVE_AHEAD, seat.moved_at, detail))
        case Fold(unfold=unfold):
            return Button(label, data(Verb.FOLD, seat.moved_at, "open" if unfold else ""))
        case Hint():
            return Button(label, data(Verb.HINT, table.counter, ""))
        case Pick(place=place):
            pick = data(Verb.PICK, seat.holding_since, "" if place is None else str(place))
            return Button(f"✓{label}", pick, style="primary") if place in seat.picked else Button(label, pick)


def pop_up(table: Table, seat: Seat) -> str:
    """The hand for a tap's reply, which every client can show."""
    if table.phase is not Phase.PLAYING:
        return _("No cards are dealt just now.")
    cards = SCREENS[table.game_name].peek(table.view(seat))
    return lines(cards, "" if table.is_private else _("No hand here? Tap In private chat."))
