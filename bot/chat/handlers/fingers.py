"""Works out where in a player's hand a second tap would land, from the button that they have just tapped."""

from bot.chat import slips
from bot.chat.buttons import IN_A_HAND, Verb
from bot.chat.inputs import Tap
from bot.chat.messages import hand_slot
from bot.chat.screens.hand import hand_screen
from bot.chat.screens.start import start_rows
from bot.chat.state import ChatState, Finger
from bot.table.state import Phase


def finger_of(chat: ChatState, tap: Tap) -> Finger | None:
    """Call it before the tap is acted on. None for a button that the hand no longer has."""
    seat, delivery = chat.table.seat_of(tap.sender.id), chat.delivery
    hand, mention = delivery.open_at(hand_slot(tap.sender.id)), chat.mention_near(tap.sender.id)
    if seat and tap.press and (tap.message == hand or tap.press.verb in IN_A_HAND):
        finger = slips.finger_on(hand_screen(chat, seat).rows, str(tap.press))
        # A move takes the mention away, and the hand drops into its place.
        is_dropping = finger and mention and mention.chat == tap.chat and tap.press.verb in slips.MOVES
        return slips.also_above(finger, slips.MENTION_HEIGHT) if finger and is_dropping else finger
    if tap.press and tap.press.verb is Verb.SOLO:
        return slips.finger_on(start_rows(chat, bot=""), str(tap.press))
    # Any other button that can bring a hand is in its message's last two rows, and Deal is in the last.
    if chat.table.phase is Phase.LOBBY:
        return slips.also_above(Finger((0,)), slips.EMPTY_HAND_HEIGHT) if hand else Finger((0,))
    if mention and not hand and tap.message != mention:
        return slips.also_above(Finger((0, 1)), slips.MENTION_HEIGHT)
    return Finger((0, 1))
