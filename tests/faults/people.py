"""What impatient people do next, given the screens in front of them."""

from bot.chat.buttons import Verb
from bot.table.state import Phase
from tests.room import presses

_GRAVE = ("Leave", "Drop", "Pause", "Remove")


def next_act(room, random, command, phones):
    """An update or a request from the table page, not yet delivered."""
    table, telegram = room.stored(), room.telegram
    player = random.choice(room.players)
    if not table or table.phase is Phase.IDLE:
        return telegram.say(player.person, room.chat, command)
    try:
        public = player.table
    except IndexError:
        return telegram.say(player.person, room.chat, "/table")
    if table.phase is Phase.PLAYING and table.mover.id > 0 and random.random() < 0.85:
        player = room.mover
        if player.id in phones.open:
            return phones.next_act(player)
        if button := player.next_button(player.easy_move()):
            return telegram.tap(player.person, player.hand, button)
        return _tap(room, player, public, Verb.HAND)
    if player.id in phones.open and random.random() < 0.9:  # the rest have the chat open too
        return phones.next_act(player)
    if table.phase is Phase.PLAYING and player.hand:
        # Out of turn, out of date, or racing the mover's own tap.
        buttons = [
            button
            for button, press in presses(player.hand)
            if press.verb not in (Verb.MOVE_AHEAD, Verb.SHORTCUT)
        ]
        buttons = [button for button in buttons if not button["text"].startswith(_GRAVE)]
        return telegram.tap(player.person, player.hand, random.choice(buttons))
    if table.phase is Phase.LOBBY:
        if not table.seat_of(player.id):
            return _tap(room, player, public, Verb.JOIN)
        everyone_is_in = all(table.seat_of(other.id) for other in room.players)
        return _tap(room, player, public, Verb.DEAL) if everyone_is_in or random.random() < 0.2 else None
    return _tap(room, player, public, Verb.NEXT_DEAL if table.phase is Phase.BETWEEN_DEALS else Verb.HAND)


def _tap(room, player, message, verb):
    for button, press in presses(message):
        if press.verb is verb:
            return room.telegram.tap(player.person, message, button)
    return room.telegram.say(player.person, room.chat, "/table")
