"""Applies an intent to a chat's table, and updates the chat's own part to match what happened."""

from dataclasses import replace

from bot.chat.forgetting import forget
from bot.chat.messages import Reader
from bot.chat.podium import podium_of
from bot.chat.screen import digest, even_rows
from bot.chat.slips import MENTION_HEIGHT, also_above
from bot.chat.state import ChatState, Finger, Menu, Notice, Player, ReplyToken, Subject
from bot.standings.results import still_to_file
from bot.table.deal import MadeBy
from bot.table.decide import decide
from bot.table.events import (
    DealEnded,
    Dealt,
    Event,
    EveryoneLeft,
    Forgotten,
    GameEnded,
    LeftIdle,
    LobbyOpened,
    MatchFinished,
    Moved,
    Removed,
    Seated,
    SeatsReady,
    SwitchesReset,
    TableCleared,
)
from bot.table.intents import Intent
from bot.table.passing import is_passed_for
from bot.table.state import Phase, Seat

MOST_NOTICES = 4
LOOKED_AWAY_AFTER = 120


def apply_intent(chat: ChatState, intent: Intent, now: float, entropy: bytes) -> list[Event]:
    """Changes `chat` in place, or raises `Refusal` and leaves it as it was."""
    before, readers = chat.table, chat.readers if chat.table.link else []
    chat.table, events = decide(before, intent, now, entropy)
    for event in events:
        chat.unfiled = still_to_file(chat.unfiled, event, now)
        _follow(chat, event, readers)
    chat.players = {seat.id: chat.players.get(seat.id) or Player() for seat in chat.table.people}
    if not chat.table.settings.has_picture:
        chat.picture = None
    if chat.table.is_on:
        chat.make_page_key(entropy)
    if events:
        _notice_new_cards(chat)
    if chat.table.link and any(isinstance(event, Dealt | Seated) for event in events):
        _send_hands(chat, now)
        if before.phase is chat.table.phase is Phase.LOBBY and now - before.clock.active > LOOKED_AWAY_AFTER:
            chat.edition += 1  # an edit would not ring for those who have been waiting for a friend
    mover = chat.table.mover
    if mover and mover.id in chat.players and not (before.mover and before.mover.id == mover.id):
        _begin_turn(chat, chat.players[mover.id], mover)
    return events


def _begin_turn(chat: ChatState, player: Player, seat: Seat) -> None:
    player.is_leaving = False  # the question would hide their turn
    if player.picked and chat.mention_near(seat.id):
        # They are picking cards, and their hand is about to drop into the place of the last player's mention.
        card_rows = len(even_rows(chat.table.view(seat).hand)) + is_passed_for(chat.table, seat)
        player.finger = also_above(Finger(tuple(range(card_rows))), MENTION_HEIGHT)


def _send_hands(chat: ChatState, now: float) -> None:
    """In a private chat the bot needs no tap to answer, so nobody has to ask for their cards."""
    for seat in chat.table.players if chat.table.phase is Phase.PLAYING else ():
        if (player := chat.players.get(seat.id)) and not player.hand and not player.has_blocked:
            chat.ask_for_hand(seat.id, True, ReplyToken(now, topic=player.topic))
            player.finger = Finger((0, 1))  # they too may have been about to tap Deal


def _follow(chat: ChatState, event: Event, readers: list[Reader]) -> None:
    match event:
        case LobbyOpened():
            chat.menu, chat.inviting = Menu.CLOSED, 0 if chat.is_private else event.stamp
            chat.switches_were_reset = False
            chat.edition += 1
        case Dealt(deal=deal):
            if chat.table.link:
                chat.close_hands()  # they would lie above the new table
            # The lobby's message becomes the table, but a later deal's goes below the last result.
            chat.menu, chat.edition = Menu.CLOSED, chat.edition + (deal.number > 1)
            for player in chat.players.values():
                player.holding, player.finger, player.is_leaving = "", None, False
                player.clear_choices()
                if player.hand and not player.hand.deal:
                    player.hand.deal = deal.stamp
        case Moved(seat=seat, by=by):
            for person, player in chat.players.items():
                if person == seat:
                    player.clear_choices()
                    player.is_leaving = False
                elif player.finger and by in (MadeBy.OWNER, MadeBy.CLOCK):
                    player.finger = replace(player.finger, is_fresh=False)
        case SwitchesReset():
            chat.switches_were_reset = True
        case Removed() | SeatsReady():
            if isinstance(event, SeatsReady):
                readers = [reader for reader in readers if reader.place.chat in event.names]
            # A new stamp of the table's would make every button in the hands stale.
            _announce(chat, min([0, *(notice.stamp for notice in chat.notices)]) - 1, event, readers)
        case Forgotten(person=person, is_playing=False):
            forget(chat, person)
        case DealEnded() | MatchFinished():
            if chat.is_private:
                chat.close_hands()
            if podium := podium_of(event, chat.table):
                chat.picture, chat.pictured = podium, []
            _announce(chat, event.stamp, event, readers)
        case GameEnded() | EveryoneLeft() | LeftIdle():
            _announce(chat, chat.table.counter, event, readers)
        case TableCleared():
            chat.menu, chat.players = Menu.CLOSED, {}
            if chat.table.link:
                chat.page_secret, chat.picture = "", None


def _announce(chat: ChatState, stamp: int, subject: Subject, readers: list[Reader]) -> None:
    chat.notices.append(Notice(stamp, subject, readers=list(readers)))
    if len(chat.notices) > MOST_NOTICES:
        chat.notices.remove(next(notice for notice in chat.notices if notice is not chat.live_result))


def _notice_new_cards(chat: ChatState) -> None:
    """Picks name places in a hand, so they last only as long as it does."""
    table = chat.table
    for seat in table.players if table.phase is Phase.PLAYING else ():
        if player := chat.players.get(seat.id):
            holding = digest(str(table.view(seat).hand))
            if holding != player.holding:
                player.holding, player.holding_since, player.picked = holding, table.counter, []
