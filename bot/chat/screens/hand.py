"""The message with a player's hand. The game lays it out, and this gives its buttons their data."""

from collections.abc import Sequence

from bot.chat.buttons import Press, Verb, move_detail
from bot.chat.games import SCREENS
from bot.chat.games.contract import Choosing, EarlyOffer, Fold, HandLayout, Hint, Key, Offer, Pick, Shortcut
from bot.chat.names import label
from bot.chat.screen import Button, PrivateScreen
from bot.chat.screens.result import notice_text
from bot.chat.screens.table import pause_note, resume_button
from bot.chat.state import ChatState
from bot.chat.words import _, lines, paragraphs, pgettext, plain
from bot.table.state import Phase, Presence, Seat, Table
from engine.game import SeatView


def empty_hand(owner: int) -> PrivateScreen:
    return PrivateScreen(_("Your next hand will appear here."), owner=owner)


def _holds_cards(table: Table, seat: Seat) -> bool:
    return table.phase is Phase.PLAYING and table.player_of(seat) is not None


def hand_screen(chat: ChatState, seat: Seat) -> PrivateScreen:
    table, player = chat.table, chat.players[seat.id]
    if not _holds_cards(table, seat):
        if chat.live_result and player.hand and player.hand.in_private:
            text = paragraphs(notice_text(chat.live_result), _("Go back to the group to play on."))
            return PrivateScreen(text, owner=seat.id)
        return empty_hand(seat.id)
    screens, view, names = SCREENS[table.game.name], table.view(seat), list(map(label, table.players))
    layout = screens.hand(view, names, Choosing(player.picked, bool(seat.ahead), player.unfolded))
    if seat is table.mover and table.gives_hints and screens.takes_thought(view):
        layout = _with_hint(table, player.hint, view, layout)
    text, rows = layout.text, [[_button(chat, seat, view, key) for key in row] for row in layout.rows]
    if table.clock.pause and seat is table.mover:
        text, rows = paragraphs(pause_note(table), text), [[resume_button(chat)], *rows]
    elif seat.presence is Presence.AWAY:
        text = paragraphs(_("A computer is keeping your seat. Tap anything to take it back."), text)
    return PrivateScreen(text, rows, owner=seat.id)


def _with_hint(table: Table, hint: str, view: SeatView, layout: HandLayout) -> HandLayout:
    rows: list[Sequence[Key]] = [[Hint(pgettext("button", "Hint"))], *layout.rows]
    if not hint:
        return HandLayout(layout.text, rows)
    screens, move = SCREENS[table.game.name], table.game.parse_move(hint)
    # Above Hint, which stays under the thumb in case of a double tap.
    hinted = Offer(f"💡 {screens.move_label(move, view, list(map(label, table.players)))}", move, "primary")
    return HandLayout(lines(layout.text, f"💡 {screens.why(view, move)}"), [[hinted], *rows])


def _button(chat: ChatState, seat: Seat, view: SeatView, key: Key) -> Button:
    def data(verb: Verb, stamp: int, detail: str) -> str:
        return str(Press(chat.table_id, verb, stamp, view.seat, detail))

    text, turn, player = plain(key.label), chat.table.counter, chat.players[seat.id]
    match key:
        case Offer(move=move, style=style):
            return Button(text, data(Verb.MOVE, turn, move_detail(move, view.hand)), style=style)
        case Shortcut():
            return Button(text, data(Verb.SHORTCUT, turn, ""), style="success")
        case EarlyOffer(move=move):
            detail = "" if move is None else move_detail(move, view.hand)
            return Button(text, data(Verb.MOVE_AHEAD, seat.moved_at, detail))
        case Fold(unfold=unfold):
            return Button(text, data(Verb.FOLD, seat.moved_at, "open" if unfold else ""))
        case Hint():
            return Button(text, data(Verb.HINT, turn, ""))
        case Pick(place=place):
            pick = data(Verb.PICK, player.holding_since, "" if place is None else str(place))
            return Button(f"✓{text}", pick, style="primary") if place in player.picked else Button(text, pick)


def pop_up(chat: ChatState, seat: Seat) -> str:
    """The hand for a tap's reply, which every client can show."""
    if not _holds_cards(chat.table, seat):
        return _("No cards are dealt just now.")
    cards = SCREENS[chat.table.game.name].peek(chat.table.view(seat))
    return lines(cards, "" if chat.is_private else _("No hand here? Tap In private chat."))
