"""The message with a player's hand.

The game lays it out; this adds what all games share, and the buttons' data.
"""

from msgspec.structs import replace

from bot.chat.buttons import Press, Verb, move_detail
from bot.chat.chat import Chat
from bot.chat.screen import Button, PrivateScreen, Rows, button_rows
from bot.chat.screens.lobby import deal_button, seating
from bot.chat.screens.question import leave_question
from bot.chat.screens.result import announcement_text
from bot.chat.screens.table import action_buttons, my_hand_button, show_table_button, table_name
from bot.games import DISPLAYS, WORDS
from bot.games.keyboard import (
    LONGEST_HAND,
    Choosing,
    EarlyOffer,
    Fold,
    HandLayout,
    Key,
    Offer,
    Shortcut,
    even_rows,
)
from bot.table.actions import Act
from bot.table.knockouts import may_rejoin
from bot.table.passing import is_passed_for, must_pass
from bot.table.state import Phase, Presence, Seat, Table
from bot.text import _, bold, length, lines, paragraphs, pgettext, plain, quote
from bot.words.coaching import step_heading, step_text, warnings
from bot.words.names import label
from bot.words.table import (
    auto_pass_label,
    auto_pass_note,
    made_for_notes,
    pause_note,
    rejoin_note,
    time_left,
)
from engine.game import SeatView, Step

ROOM_FOR_A_HINT = 100


def empty_hand(chat: Chat, owner: int) -> PrivateScreen:
    # An edit that is made while the app is offline is lost, so the button fetches the cards.
    fetch = replace(my_hand_button(chat), style="")
    name = table_name(chat) * chat.table.venue.meets_in_group
    return PrivateScreen(lines(name, _("Your next hand will appear here.")), [[fetch]], owner=owner)


def _holds_cards(table: Table, seat: Seat) -> bool:
    return table.phase is Phase.PLAYING and table.player_of(seat) is not None


def hand_screen(chat: Chat, seat: Seat) -> PrivateScreen:
    table, player = chat.table, chat.players[seat.id]
    if player.is_leaving and table.in_match and (asked := leave_question(chat, seat.id)):
        return PrivateScreen(asked.text, asked.rows, owner=seat.id)
    if table.venue.meets_in_group and table.phase is Phase.LOBBY:
        return _lobby_in_private(chat, seat)
    if not _holds_cards(table, seat):
        screen = empty_hand(chat, seat.id)
        if table.phase is Phase.PLAYING:
            return replace(screen, text=_out_of_match())
        if seat in may_rejoin(table) and table.is_slow:
            text = lines(table_name(chat), rejoin_note(table, label(seat)))
            return replace(screen, text=text, rows=[action_buttons(chat, Act.REJOIN)])
        if (
            chat.live_result
            and player.hand
            and player.hand.in_private
            and not (chat.is_private or table.is_slow)
        ):
            text = paragraphs(
                announcement_text(chat, chat.live_result), _("Go back to the group to play on.")
            )
            return replace(screen, text=text)
        return screen
    assert table.deal
    view, names = table.view(seat), list(map(label, table.players))
    if table.step:
        layout = _lesson_layout(table, view, table.step)
        return PrivateScreen(layout.text, _rows(chat, seat, view, layout), owner=seat.id)
    since, news = table.deal.own_run(table.number_of(seat)).start, _news(table, seat)
    if player.hand and player.hand.in_private:
        news = lines(table_name(chat), news)
    is_far = table.is_slow and table.venue.is_in_group and player.hand and player.hand.in_private
    if is_far and table.mover and table.mover is not seat:
        news = lines(news, pause_note(table) or _("It is {name}'s turn.").format(name=label(table.mover)))
    made_for = [table.game.parse_move(played.move) for played in table.deal.made_for(table.number_of(seat))]
    picked = [view.hand[place] for place in player.picked]
    notes = lines(warnings(table, seat, view, picked), auto_pass_note(table, seat, view))
    room = LONGEST_HAND - length(news) - length(notes) - ROOM_FOR_A_HINT
    choosing = Choosing(player.picked, bool(seat.ahead), player.unfolded, since, made_for, room)
    layout = DISPLAYS[table.game.name].hand_layout(view, names, choosing)
    if player.hint and seat is table.mover and WORDS[table.game.name].takes_thought(view):
        layout = _with_hint(table, player.hint, view, layout)
    layout = replace(layout, text=lines(layout.text, notes))
    rows = [*_rows(chat, seat, view, layout), *([[show_table_button(chat)]] if is_far else [])]
    return PrivateScreen(paragraphs(news, layout.text), rows, owner=seat.id)


def _lobby_in_private(chat: Chat, seat: Seat) -> PrivateScreen:
    """Whoever has been led here from a further table's lobby need not go back to start it."""
    prompt = _("Friends join in the group. Tap Deal when all are here.")
    if seat is not chat.table.host:
        prompt = _("Your next hand will appear here.")
    text = paragraphs(table_name(chat), seating(chat), prompt)
    return PrivateScreen(text, [[deal_button(chat)]], owner=seat.id)


def _lesson_layout(table: Table, view: SeatView, step: Step) -> HandLayout:
    """What the others did, the position, one rule, and the one move that shows it."""
    assert table.deal
    words, names = WORDS[table.game.name], list(map(label, table.players))
    move = table.game.parse_move(step.move)
    is_new_turn = not table.game.is_mid_turn(table.deal.state)
    others = words.log(table.view(None), names)[1 - len(names) :] * is_new_turn
    text = paragraphs(
        lines(pause_note(table), quote(others), words.situation(view, names)),
        words.holding(view),
        lines(bold(step_heading(table)), step_text(table)),
    )
    offer = Offer(words.move_label(move, view, names), move, "success")
    return HandLayout(text, [[offer]], cards=list(map(words.card_label, view.hand)))


def _news(table: Table, seat: Seat) -> str:
    """What has happened to this player that the game itself knows nothing of."""
    is_new_host = seat is table.host and seat.id != table.lobby.opener
    return lines(
        (pause_note(table) or time_left(table) * table.is_slow) if seat is table.mover else "",
        *made_for_notes(table, seat),
        _("A computer is keeping your seat. Tap anything to take it back.")
        * (seat.presence is Presence.AWAY),
        _("You are the host now.") * is_new_host,
    )


def _with_hint(table: Table, hint: str, view: SeatView, layout: HandLayout) -> HandLayout:
    """The hinted move goes to the top, from wherever it was offered."""
    words, move = WORDS[table.game.name], table.game.parse_move(hint)
    name, why = words.move_label(move, view, list(map(label, table.players))), words.why(view, move)
    if words.asks_first(move):
        return replace(layout, text=lines(layout.text, f"💡 {name}. {why}"))
    offered = (key for row in (*layout.offers, layout.controls) for key in row if isinstance(key, Offer))
    same = [offer for offer in offered if offer.move == move or offer.label == name]
    is_recommended = any(offer.move == move and offer.style == "success" for offer in same)
    hinted = Offer(f"💡 {name}", move, "success" if is_recommended else "primary")
    *offers, controls = ([key for key in row if key not in same] for row in (*layout.offers, layout.controls))
    return HandLayout(
        lines(layout.text, f"💡 {why}"), [[hinted], *filter(None, offers)], controls, layout.cards
    )


def _rows(chat: Chat, seat: Seat, view: SeatView, layout: HandLayout) -> Rows:
    table, player = chat.table, chat.players[seat.id]

    def data(verb: Verb, version: int, detail: object = "") -> str:
        return str(Press(chat.table_id, verb, version, view.seat, str(detail)))

    def game_button(key: Key) -> Button:
        text = plain(key.label)
        match key:
            case Offer(move=move, style=style):
                return Button(text, data(Verb.MOVE, table.version, move_detail(move, view.hand)), style=style)
            case Shortcut():
                return Button(text, data(Verb.SHORTCUT, table.version), style="success")
            case EarlyOffer(move=move):
                detail = "" if move is None else move_detail(move, view.hand)
                return Button(text, data(Verb.MOVE_AHEAD, seat.moved_at, detail))
            case Fold(unfold=unfold):
                return Button(text, data(Verb.FOLD, seat.moved_at, "open" * unfold))

    def card(place: int, text: str) -> Button:
        pick = data(Verb.PICK, player.holding_since, place)
        return Button(f"✓{text}", pick, style="primary") if place in player.picked else Button(text, pick)

    controls = list(map(game_button, layout.controls))
    if seat is table.mover and table.gives_hints and WORDS[table.game.name].takes_thought(view):
        controls.append(Button(pgettext("button", "Hint"), data(Verb.HINT, table.version)))
    if player.picked and layout.cards:
        controls.append(Button(pgettext("button", "Clear"), data(Verb.PICK, player.holding_since)))
    if seat is table.mover and table.clock.pause:
        controls += action_buttons(chat, Act.RESUME)
    order = (player.sorts_by_suit and layout.by_suit) or range(len(layout.cards))
    lower = [*button_rows(*controls), *even_rows([card(place, layout.cards[place]) for place in order])]
    if layout.by_suit:
        text, detail = (_("Sort by rank"), "") if player.sorts_by_suit else (_("Sort by suit"), "suit")
        lower.append([Button(text, data(Verb.SORT, 0, detail))])
    upper = [list(map(game_button, row)) for row in layout.offers]
    if is_passed_for(table, seat):
        lower.append([Button(auto_pass_label(False), data(Verb.AUTO_PASS, 0))])
    elif must_pass(table, view) and not table.step:
        upper.append([Button(auto_pass_label(True), data(Verb.AUTO_PASS, 0, "on"))])
    return [*upper, *lower]


def _out_of_match() -> str:
    return _("You are out of this match. The table shows how it goes on.")


def pop_up(chat: Chat, seat: Seat) -> str:
    """The hand for a tap's reply, which every client can show."""
    if not _holds_cards(chat.table, seat):
        return _out_of_match() if chat.table.phase is Phase.PLAYING else _("No cards are dealt just now.")
    cards = WORDS[chat.table.game.name].peek(chat.table.view(seat))
    return lines(cards, "" if chat.is_private else _("No hand here? Tap In private chat."))
