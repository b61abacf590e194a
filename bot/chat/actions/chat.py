"""What happens to the chat around a table."""

from bot.chat.actions.moment import Moment, Reply
from bot.chat.delivery.state import Lane
from bot.chat.ids import is_private
from bot.chat.inputs import BotStatus
from bot.chat.screens.help import greeting
from bot.table.state import Pause, Phase, Table, Turn


def move_to(table: Table, chat: int, now: float) -> None:
    """The group has become a supergroup, and its old messages are out of reach."""
    if chat == table.chat:
        return
    delivery = table.delivery
    delivery.shown = {
        slot: shown
        for slot, shown in delivery.shown.items()
        if shown.address and is_private(shown.address.chat)
    }
    delivery.trash = [address for address in delivery.trash if is_private(address.chat)]
    delivery.lanes = {}
    table.chat = chat
    for seat in table.seats:
        if seat.hand and not seat.hand.in_private:
            seat.hand = None
    if table.turn:
        table.turn = Turn(now)


def fall_silent(table: Table, lane: str, now: float) -> None:
    """The bot may not speak here, so nobody's time should run."""
    table.delivery.lanes[lane] = Lane(shut=True)
    if table.phase is Phase.PLAYING and not table.pause:
        table.pause = Pause(now)


def bot_status(moment: Moment, status: BotStatus) -> Reply:
    table = moment.table
    if not status.may_speak:
        fall_silent(table, str(table.chat), moment.now)
        return Reply()
    table.delivery.try_again(moment.now)
    if not status.just_added or table.is_private:
        return Reply()
    table.edition += 1
    return Reply() if table.id.topic else Reply(page=greeting(table.chat, moment.bot))
