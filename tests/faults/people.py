"""What impatient people do next, given the screens in front of them."""

from contextlib import suppress

from bot.chat.buttons import Verb, invite_link
from bot.table.state import Phase
from tests.room import presses

_GRAVE = ("Leave", "Drop", "Pause", "Remove")
DEALS_WHEN_ENDLESS = 2


def next_act(room, random, command, phones):
    """An update or a request from the table page, not yet delivered."""
    table, telegram = room.stored(), room.telegram
    player = random.choice(room.players)
    if not table or table.phase is Phase.IDLE:
        return None if room.is_by_link else _say(player, command)
    if (
        table.phase is Phase.BETWEEN_DEALS
        and table.kind.runs_until_stopped
        and table.deal.number >= DEALS_WHEN_ENDLESS
    ):
        return _end(next(each for each in room.players if each.id == table.host.id))
    if room.is_by_link and player.id not in room.chat_state().players:
        link = invite_link(telegram.username, room.chat_state().page_key.invitation)
        return _say(player, f"/start {link.partition('start=')[2]}")
    if table.phase is Phase.PLAYING and table.mover.id > 0 and random.random() < 0.85:
        player = room.mover
        if player.id in phones.open:
            return phones.next_act(player)
        if button := player.next_button(player.easy_move()):
            return telegram.tap(player.person, player.hand, button)
        return _tap(player, Verb.HAND)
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
            return _tap(player, Verb.JOIN)
        everyone_is_in = all(table.seat_of(other.id) for other in room.players)
        return _tap(player, Verb.DEAL) if everyone_is_in or random.random() < 0.2 else None
    return _tap(player, Verb.NEXT_DEAL if table.phase is Phase.BETWEEN_DEALS else Verb.HAND)


def _say(player, text):
    return player.room.telegram.say(player.person, player.chat, text)


def _end(host):
    for message in host.sees[-1:]:
        for button, press in presses(message):
            if press.verb is Verb.REALLY_END:
                return host.room.telegram.tap(host.person, message, button)
    return _say(host, "/end")


def _tap(player, verb):
    """On the table as they see it."""
    with suppress(IndexError):
        for button, press in presses(player.table):
            if press.verb is verb:
                return player.room.telegram.tap(player.person, player.table, button)
    return _say(player, "/table")
