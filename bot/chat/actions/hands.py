"""Asking for a hand. `bot.chat.delivery` opens it."""

from bot.chat.actions.moment import Moment, Refusal, Reply
from bot.chat.buttons import hand_link
from bot.chat.delivery.state import hand_slot
from bot.chat.ids import is_private
from bot.chat.inputs import Command, Request, Tap
from bot.chat.screens.hand import pop_up
from bot.chat.screens.screen import PublicScreen, button_rows
from bot.chat.screens.table import hand_buttons
from bot.chat.words import _
from bot.table.state import HandWish, Phase, Seat, Ticket


def _goes_private(moment: Moment, request: Request) -> bool:
    return moment.private_hands or is_private(request.chat)


def _ticket(moment: Moment, request: Request) -> Ticket | None:
    now = moment.now
    if _goes_private(moment, request):
        return Ticket(now)
    if isinstance(request, Tap):
        return Ticket(now, tap=request.id)
    return Ticket(now, command=request.ephemeral_id) if request.ephemeral_id else None


def open_hand(moment: Moment, seat: Seat, request: Request) -> None:
    """Ask for a new hand, in the chat that the request came from."""
    table = moment.table
    if ticket := _ticket(moment, request):
        shown = table.delivery.shown.get(hand_slot(seat.id))
        edition = 1 + max(seat.hand.edition if seat.hand else 0, shown.edition if shown else 0)
        deal = table.deal.stamp if table.deal else 0
        seat.hand = HandWish(_goes_private(moment, request), edition, deal, ticket)


def keep_hand_near(moment: Moment, seat: Seat, request: Request) -> None:
    """Any tap is a chance to open a hand that is missing, or that later messages have left behind."""
    table, wish = moment.table, seat.hand
    is_open = table.delivery.open_at(hand_slot(seat.id)) is not None
    if table.phase is Phase.OVER or (table.is_private and table.phase is not Phase.PLAYING):
        return
    if not wish or not is_open:
        open_hand(moment, seat, request)
    elif wish.in_private == _goes_private(moment, request):
        left_behind = table.deal and table.phase is Phase.PLAYING and wish.deal < table.deal.stamp
        if left_behind and not wish.in_private and not seat.picked:
            open_hand(moment, seat, request)
        else:
            # Should the next edit be refused, this opens another.
            wish.ticket = _ticket(moment, request)


def my_hand(moment: Moment, request: Request) -> Reply:
    table = moment.table
    if not table.is_on:
        raise moment.no_game()
    seat = moment.seated(request.sender.id)
    by_link = moment.private_hands and not table.is_private
    if isinstance(request, Command) and (by_link or not _ticket(moment, request)):
        rows = button_rows(*hand_buttons(table, moment.bot))
        return Reply(page=PublicScreen(_("Tap My hand. Only you will see it."), rows))
    if by_link:
        return Reply(url=hand_link(moment.bot, table.id))
    open_hand(moment, seat, request)
    return Reply(without_hand=pop_up(table, seat))


def follow_link(moment: Moment, command: Command) -> Reply:
    """The same answer for a stranger whether or not there is such a table."""
    table = moment.table
    seat = table.seat_of(command.sender.id)
    if not seat or table.phase is Phase.OVER:
        raise Refusal(_("You have no seat in a game there. Tap Join in the group first."))
    open_hand(moment, seat, command)
    return Reply()


def peek(moment: Moment, tap: Tap) -> Reply:
    return Reply(pop_up(moment.table, moment.seated(tap.sender.id)), alert=True)
