"""Handles requests to see one's hand. It only notes the request: `bot.chat.delivery` sends the message."""

from bot.chat.buttons import hand_link
from bot.chat.handlers.context import Context
from bot.chat.ids import is_private
from bot.chat.inputs import Command, Request, Tap
from bot.chat.messages import hand_slot
from bot.chat.reply import Declined, Reply
from bot.chat.screen import PublicScreen, button_rows
from bot.chat.screens.hand import pop_up
from bot.chat.screens.table import hand_buttons
from bot.chat.state import ReplyToken
from bot.table.seats import require_game, require_seat
from bot.table.state import Phase
from bot.words.text import _


def _goes_private(context: Context, request: Request) -> bool:
    return context.private_hands or is_private(request.chat)


def _token(context: Context, request: Request) -> ReplyToken | None:
    now = context.now
    if _goes_private(context, request):
        return ReplyToken(now, topic=request.place.topic if is_private(request.chat) else 0)
    if isinstance(request, Tap):
        return ReplyToken(now, tap=request.id)
    return ReplyToken(now, command=request.ephemeral_id) if request.ephemeral_id else None


def open_hand(context: Context, request: Request) -> None:
    """Ask for a new hand for the sender, in the chat that the request came from."""
    if token := _token(context, request):
        context.chat.ask_for_hand(request.sender.id, _goes_private(context, request), token)


def keep_hand_near(context: Context, request: Request) -> None:
    """Any tap is a chance to open a hand that is missing, or that later messages have left behind."""
    chat, table, player = context.chat, context.table, context.chat.players[request.sender.id]
    asked, is_open = player.hand, chat.delivery.open_at(hand_slot(request.sender.id)) is not None
    if table.phase is Phase.OVER or (chat.is_private and table.phase is not Phase.PLAYING):
        return
    if not asked or not is_open:
        open_hand(context, request)
    elif asked.in_private == _goes_private(context, request):
        if chat.is_left_behind(request.sender.id) and not player.picked:
            open_hand(context, request)
        else:
            # Should the next edit be refused, this opens another.
            asked.token = _token(context, request)


def my_hand(context: Context, request: Request) -> Reply:
    chat = context.chat
    if chat.table.phase is Phase.OVER and not chat.table.lesson:
        raise Declined(_("The match is over. Tap Rematch under its result to play again."))
    require_game(chat.table)
    seat = require_seat(chat.table, request.sender.id)
    by_link = context.private_hands and not is_private(request.chat)
    if isinstance(request, Command) and (by_link or not _token(context, request)):
        rows = button_rows(*hand_buttons(chat, context.bot))
        return Reply(page=PublicScreen(_("Tap My hand. Only you will see it."), rows))
    if by_link:
        return Reply(url=hand_link(context.bot, chat.table_id))
    open_hand(context, request)
    has_cards = chat.table.phase is Phase.PLAYING
    return Reply("" if has_cards else pop_up(chat, seat), without_hand=pop_up(chat, seat))


def follow_link(context: Context, command: Command) -> Reply:
    """A stranger gets the same answer whether or not there is such a table."""
    if not context.table.seat_of(command.sender.id) or context.table.phase is Phase.OVER:
        raise Declined(_("You have no seat in a game there. Tap Join in the group first."))
    open_hand(context, command)
    return Reply()


def peek(context: Context, tap: Tap) -> Reply:
    return Reply(pop_up(context.chat, require_seat(context.table, tap.sender.id)), alert=True)
