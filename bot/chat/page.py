"""What the chat does about the table page: it takes its intents, and knows who is playing there."""

from bot.chat.buttons import IN_A_HAND
from bot.chat.changes import apply_intent
from bot.chat.handlers.language import note_language
from bot.chat.inputs import Request, Sender, Tap
from bot.chat.state import ChatState, Player
from bot.table.intents import Intent

ON_PAGE_FOR = 90
"""Seconds after a page was last noted, if it never says that it has gone."""
HAND_HOLDS_FOR = 60
"""Seconds after a tap in a hand, during which a page that is merely open does not take over."""


def act(chat: ChatState, intent: Intent, sender: Sender, request: int, now: float, entropy: bytes) -> None:
    """Apply an intent from the page, or raise `Refusal`. A request that has an id counts once."""
    if request and -request in chat.seen:
        return
    apply_intent(chat, intent, now, entropy)
    if request:
        chat.remember(-request)  # Telegram's own ids are positive
    chat.language = chat.language or sender.language
    note_language(chat, sender)
    if player := chat.players.get(sender.id):
        player.on_page_until, player.tapped_hand = int(now) + ON_PAGE_FOR, 0


def should_note(chat: ChatState, person: int, now: float) -> bool:
    """Whether a poll from this person is worth a write, to say that they are on the page."""
    player = chat.players.get(person)
    if not player or not chat.table.is_on or now < player.tapped_hand + HAND_HOLDS_FOR:
        return False
    return player.on_page_until < now + ON_PAGE_FOR / 2


def note_presence(chat: ChatState, person: int, now: float, is_there: bool) -> None:
    if player := chat.players.get(person):
        player.on_page_until = int(now) + ON_PAGE_FOR if is_there else 0


def note_request(player: Player, request: Request, now: float) -> None:
    """Somebody who taps or types in the chat is looking at the chat."""
    press = request.press if isinstance(request, Tap) else None
    if press and press.verb in IN_A_HAND and (player.on_page_until or player.tapped_hand):
        player.tapped_hand = int(now)
    player.on_page_until = 0
