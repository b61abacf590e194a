"""Keeps a group's table pinned while a deal is on, if the bot may pin."""

from bot.chat.chat import Chat
from bot.chat.delivery.calls import Blocked, Done, Failed, Limited, Outcome, Pin, Refused, Unpin
from bot.chat.messages import TABLE, Delivery
from bot.table.clock import EVENING_ENDS_AFTER
from bot.table.ids import is_private
from bot.table.state import Phase


def pin_call(chat: Chat, now: float) -> Pin | Unpin | None:
    """A pin that has to wait sets no alarm: the next move will do."""
    delivery = chat.delivery
    table = delivery.open_at(TABLE) if chat.table.phase is Phase.PLAYING else None
    if delivery.pinned:
        return None if delivery.pinned == table else Unpin(delivery.pinned)
    if not table or is_private(table.chat) or now < max(delivery.no_pins_until, delivery.paced_until):
        return None
    return Pin(table) if delivery.sent[TABLE].generation == chat.state.generation else None


def note_pin(delivery: Delivery, call: Pin | Unpin, outcome: Outcome, now: float) -> None:
    """Trouble with a pin holds up no other call."""
    match call, outcome:
        case Unpin(), _:
            delivery.pinned = None  # tried once, since the message is deleted next, and its pin with it
        case _, Done() | Failed():  # one that may have worked is not made twice
            delivery.pinned = call.address
            if table := delivery.sent_at(call.address):
                table.own_below += 1
        case _, Limited(seconds=seconds):
            delivery.no_pins_until = now + seconds
        case _, Blocked() | Refused():
            stop_pinning(delivery, now)


def stop_pinning(delivery: Delivery, now: float) -> None:
    """For the rest of the evening, or until the bot's rights change."""
    delivery.no_pins_until = now + EVENING_ENDS_AFTER
