"""Handles taps in a hand: moves, picked cards and hints."""

from collections.abc import Iterable

from bot.chat.buttons import Press, move_text
from bot.chat.handlers.context import Context
from bot.chat.inputs import Tap
from bot.chat.reply import Declined, Reply, UnknownButton
from bot.table import intents, moves
from bot.table.deal import MadeBy
from bot.table.events import Event, Moved
from bot.table.refusals import Code, Refusal
from bot.table.state import Seat
from bot.words.names import label
from bot.words.text import _, lines


def move(context: Context, tap: Tap, press: Press) -> Reply:
    seat, turn = _owner(context, tap, press), press.stamp
    chosen = _named_move(context, seat, press, context.table.counter)
    return _confirmed(context, seat, context.submit(intents.Play(tap.sender.person, chosen, turn)))


def shortcut(context: Context, tap: Tap, press: Press) -> Reply:
    seat = _owner(context, tap, press)
    return _confirmed(context, seat, context.submit(intents.PlayShortcut(tap.sender.person, press.stamp)))


def move_ahead(context: Context, tap: Tap, press: Press) -> Reply:
    seat = _owner(context, tap, press)
    is_mover = seat is context.table.mover
    chosen = _named_move(context, seat, press, seat.moved_at) if press.detail else None
    events = context.submit(intents.PlayAhead(tap.sender.person, chosen, press.stamp))
    if chosen is None:
        return Reply(_("Taken back. You will be asked on your turn."))
    return _confirmed(context, seat, events) if is_mover else Reply(_("Noted for when your turn comes."))


def set_auto_pass(context: Context, tap: Tap, press: Press) -> Reply:
    context.submit(intents.SetAutoPass(tap.sender.person, bool(press.detail)))
    if press.detail:
        return Reply(_("This evening I will pass for you whenever you cannot play."))
    return Reply(_("Taken back. You will be asked on your turn."))


def pick(context: Context, tap: Tap, press: Press) -> Reply:
    seat, words = _owner(context, tap, press), context.words
    player, view = context.chat.players[seat.id], context.table.view(seat)
    if press.stamp != player.holding_since:
        raise Declined(_("Your cards have changed since then. Pick again."), is_stale=True)
    player.hint, player.unfolded = "", False
    if not press.detail:
        player.picked = []
    elif not press.detail.isdigit() or (place := int(press.detail)) >= len(view.hand):
        raise UnknownButton
    elif place in player.picked:
        player.picked.remove(place)
    else:
        player.picked = [*player.picked, place][-words.most_picks(view) :]
    if not player.picked:
        return Reply(_("Nothing picked."))
    cards = " ".join(words.card_label(view.hand[place]) for place in sorted(player.picked))
    return Reply(_("Picked: {cards}").format(cards=cards))


def fold(context: Context, tap: Tap, press: Press) -> Reply:
    seat = _owner(context, tap, press)
    moves.require_stamp(press.stamp, seat.moved_at)
    context.chat.players[seat.id].unfolded = bool(press.detail)
    return Reply()


def nothing(context: Context, tap: Tap, press: Press) -> Reply:
    return Reply(_("That gap is there so that a double tap makes no move."))


def hint(context: Context, tap: Tap, press: Press) -> Reply:
    seat = _owner(context, tap, press)
    player, best = context.chat.players[seat.id], moves.hint(context.table, seat.id, press.stamp)
    player.hint, player.picked = str(best), []
    return Reply(context.words.why(context.table.view(seat), best))


def _owner(context: Context, tap: Tap, press: Press) -> Seat:
    seat = moves.require_hand(context.table, tap.sender.id)
    if context.table.player_of(seat) != press.seat:
        raise Refusal(Code.NOT_IN_DEAL)
    return seat


def _named_move(context: Context, seat: Seat, press: Press, stamp: int) -> object:
    # A button names cards by their places in the hand, which mean nothing at another turn.
    moves.require_stamp(press.stamp, stamp)
    try:
        return context.table.game.parse_move(move_text(press.detail, context.table.view(seat).hand))
    except ValueError:
        raise UnknownButton from None


def _confirmed(context: Context, seat: Seat, events: Iterable[Event]) -> Reply:
    table = context.table
    names = [label(player) for player in table.players]
    told = (
        context.words.confirmation(event.move, event.deal.view(table.player_of(seat)), names)
        for event in events
        if isinstance(event, Moved) and event.seat == seat.id and event.by is MadeBy.OWNER
    )
    return Reply(lines(*told))
