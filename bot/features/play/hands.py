"""Requests to see one's hand, and taps in it: moves, picked cards and hints."""

from collections.abc import Iterable

from bot.app.context import Context
from bot.app.declarations import on_button, on_command, on_link
from bot.app.requests import at_table
from bot.app.stored import StoredTable
from bot.app.which_table import sits_there
from bot.chat.buttons import Verb, hand_link, linked_hand, linked_reminders, move_text
from bot.chat.inputs import Command, Request, Tap
from bot.chat.reply import Declined, Reply, UnknownButton
from bot.chat.screen import PublicScreen, button_rows
from bot.chat.screens.hand import pop_up
from bot.chat.screens.table import hand_buttons, my_hand_button
from bot.table import moves
from bot.table.deal import MadeBy
from bot.table.events import Event, Moved
from bot.table.ids import is_private
from bot.table.moves import Play, PlayAhead, PlayShortcut
from bot.table.passing import SetAutoPass
from bot.table.refusals import Code, Refusal
from bot.table.seats import require_game, require_seat
from bot.table.state import Phase, Seat
from bot.text import N_, _, lines
from bot.words.names import label
from bot.words.refusals import match_is_over


def _has_a_hand_there(command: Command, stored: StoredTable) -> bool:
    """A hand at a group's table can be had in the private chat too."""
    table = stored.table
    is_in_group = table.venue.is_in_group and table.has_person(command.sender.id)
    return table.is_on and (is_in_group or sits_there(command, stored))


@on_command(
    "hand",
    N_("Open my hand"),
    order=40,
    is_ephemeral=True,
    could_mean=_has_a_hand_there,
    which_table=N_("Which hand?"),
)
@on_button(Verb.HAND, in_private=True)
@at_table
def my_hand(context: Context, request: Request) -> Reply:
    chat = context.chat
    if chat.table.phase is Phase.OVER and chat.table.kind.counts:
        raise Declined(match_is_over())
    require_game(chat.table)
    seat = require_seat(chat.table, request.sender.id)
    by_link = (context.private_hands or chat.table.venue.has_copies) and not is_private(request.chat)
    if isinstance(request, Command) and (by_link or not context.reply_token(request)):
        rows = button_rows(*hand_buttons(chat, context.bot))
        return Reply(page=PublicScreen(_("Tap My hand. Only you will see it."), rows), is_personal=True)
    if by_link:
        return Reply(url=hand_link(context.bot, chat.table_id))
    context.open_hand(request)
    has_cards = chat.table.phase is Phase.PLAYING
    return Reply("" if has_cards else pop_up(chat, seat), without_hand=pop_up(chat, seat))


@on_link(linked_hand)
@at_table
def follow_link(context: Context, command: Command) -> Reply:
    """A stranger gets the same answer whether or not there is such a table."""
    table, person = context.table, command.sender.id
    if context.chat.has_copies and table.has_person(person):
        return context.show_table(command)
    if table.is_joining(person):
        require_seat(table, person)  # it says how long they have to wait
    if not table.seat_of(person) or table.phase is Phase.OVER:
        raise Declined(_("You have no seat in a game there. Tap Join in the group first."))
    context.open_hand(command)
    return Reply()


@on_link(linked_reminders)
@at_table
def remind_in_private(context: Context, command: Command) -> Reply:
    """Following the link has started the bot, which is all that it takes."""
    is_playing = context.table.mover and context.table.seat_of(command.sender.id)
    rows = [[my_hand_button(context.chat)]] if is_playing else []
    return Reply(page=PublicScreen(_("From now on I will remind you here, and not in the group."), rows))


@on_button(Verb.PEEK)
@at_table
def peek(context: Context, tap: Tap) -> Reply:
    return Reply(pop_up(context.chat, require_seat(context.table, tap.sender.id)), alert=True)


@on_button(Verb.MOVE, in_hand=True, is_final=True)
@at_table
def move(context: Context, tap: Tap) -> Reply:
    seat, turn = _owner(context, tap), tap.press.version
    chosen = _named_move(context, seat, tap, context.table.version)
    return _confirmed(context, tap, context.submit(Play(tap.sender.person, chosen, turn)))


@on_button(Verb.SHORTCUT, in_hand=True, is_final=True)
@at_table
def shortcut(context: Context, tap: Tap) -> Reply:
    _owner(context, tap)
    return _confirmed(context, tap, context.submit(PlayShortcut(tap.sender.person, tap.press.version)))


@on_button(Verb.MOVE_AHEAD, in_hand=True, is_final=True)
@at_table
def move_ahead(context: Context, tap: Tap) -> Reply:
    seat = _owner(context, tap)
    is_mover = seat is context.table.mover
    chosen = _named_move(context, seat, tap, seat.moved_at) if tap.press.detail else None
    events = context.submit(PlayAhead(tap.sender.person, chosen, tap.press.version))
    if chosen is None:
        return Reply(_("Taken back. You will be asked on your turn."))
    return _confirmed(context, tap, events) if is_mover else Reply(_("Noted for when your turn comes."))


@on_button(Verb.AUTO_PASS, in_hand=True, is_final=True)
@at_table
def set_auto_pass(context: Context, tap: Tap) -> Reply:
    context.submit(SetAutoPass(tap.sender.person, bool(tap.press.detail)))
    if tap.press.detail:
        return Reply(_("This evening I will pass for you whenever you cannot play."))
    return Reply(_("Taken back. You will be asked on your turn."))


@on_button(Verb.PICK, in_hand=True)
@at_table
def pick(context: Context, tap: Tap) -> Reply:
    seat, words = _owner(context, tap), context.words
    player, view = context.chat.players[seat.id], context.table.view(seat)
    if tap.press.version != player.holding_since:
        raise Declined(_("Your cards have changed since then. Pick again."), is_stale=True)
    player.hint, player.unfolded = "", False
    if not tap.press.detail:
        player.picked = []
    elif not tap.press.detail.isdigit() or (place := int(tap.press.detail)) >= len(view.hand):
        raise UnknownButton
    elif place in player.picked:
        player.picked.remove(place)
    else:
        player.picked = [*player.picked, place][-words.most_picks(view) :]
    if not player.picked:
        return Reply(_("Nothing picked."))
    cards = " ".join(words.card_label(view.hand[place]) for place in sorted(player.picked))
    return Reply(_("Picked: {cards}").format(cards=cards))


@on_button(Verb.SORT, in_hand=True)
@at_table
def sort(context: Context, tap: Tap) -> None:
    context.chat.players[_owner(context, tap).id].sorts_by_suit = bool(tap.press.detail)


@on_button(Verb.FOLD, in_hand=True)
@at_table
def fold(context: Context, tap: Tap) -> None:
    seat = _owner(context, tap)
    moves.require_version(tap.press.version, seat.moved_at)
    context.chat.players[seat.id].unfolded = bool(tap.press.detail)


@on_button(Verb.HINT, in_hand=True)
@at_table
def hint(context: Context, tap: Tap) -> Reply:
    seat = _owner(context, tap)
    player, best = context.chat.players[seat.id], moves.hint(context.table, seat.id, tap.press.version)
    player.hint, player.picked = str(best), []
    return Reply(context.words.why(context.table.view(seat), best))


def _owner(context: Context, tap: Tap) -> Seat:
    seat = moves.require_hand(context.table, tap.sender.id)
    if context.table.player_of(seat) != tap.press.seat:
        raise Refusal(Code.NOT_IN_DEAL)
    return seat


def _named_move(context: Context, seat: Seat, tap: Tap, version: int) -> object:
    # A button names cards by their places in the hand, which mean nothing at another turn.
    moves.require_version(tap.press.version, version)
    try:
        return context.table.game.parse_move(move_text(tap.press.detail, context.table.view(seat).hand))
    except ValueError:
        raise UnknownButton from None


def _confirmed(context: Context, tap: Tap, events: Iterable[Event]) -> Reply:
    """The tap names the seat, which is nobody's by now if the move ended a game that /forget waited for."""
    names = [label(player) for player in context.table.players]
    told = (
        context.words.confirmation(event.move, event.deal.view(tap.press.seat), names)
        for event in events
        if isinstance(event, Moved) and event.seat == tap.sender.id and event.by is MadeBy.OWNER
    )
    return Reply(lines(*told))
