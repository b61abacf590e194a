"""Updates the chat's part of a stored table to match what has happened at the table."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.chat.chat import Chat
from bot.chat.messages import Recipient
from bot.chat.podium import podium_of
from bot.chat.reminders import remind
from bot.chat.screen import digest
from bot.chat.state import About, Announcement, Menu, Player, ReplyToken, Subject
from bot.table.events import (
    AgreementRefused,
    CalledOff,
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
    Rejoined,
    Removed,
    Seated,
    SeatsReady,
    TableCleared,
    WaitingListCalled,
)
from bot.table.forgetting import final_without, name_among, without_person
from bot.table.state import Phase, Table

MOST_ANNOUNCEMENTS = 4
LOOKED_AWAY_AFTER = 120


def follow(
    chat: Chat, before: Table, recipients: list[Recipient], events: Sequence[Event], now: float
) -> None:
    """`before` and `recipients` are the table, and who had copies of it, before these events."""
    table = chat.table
    for event in events:
        _follow(chat, event, recipients)
    chat.state.players = {seat.id: chat.players.get(seat.id) or Player() for seat in table.people}
    if not table.settings.has_picture:
        chat.state.picture = None
    if events:
        _note_new_cards(chat)
    if chat.has_copies and any(isinstance(event, Dealt | Seated) for event in events):
        _send_hands(chat, now)
        if before.phase is table.phase is Phase.LOBBY and now - before.clock.active > LOOKED_AWAY_AFTER:
            chat.state.generation += 1  # an edit would not ring for those who have been waiting for a friend
    mover = table.mover
    if mover and mover.id in chat.players and not (before.mover and before.mover.id == mover.id):
        chat.players[mover.id].is_leaving = False  # the question would hide their turn


def _send_hands(chat: Chat, now: float) -> None:
    """In a private chat the bot needs no tap to answer, so nobody has to ask for their cards."""
    for seat in chat.table.players if chat.table.phase is Phase.PLAYING else ():
        if (player := chat.players.get(seat.id)) and not player.hand and not player.has_blocked:
            chat.ask_for_hand(seat.id, True, ReplyToken(now, topic=player.topic))


def _follow(chat: Chat, event: Event, recipients: list[Recipient]) -> None:
    match event:
        case LobbyOpened():
            chat.state.menu = Menu.CLOSED
            chat.state.generation += 1
            chat.state.is_lobby_new, chat.delivery.leaks = True, False
            for player in chat.players.values():
                player.was_mentioned = False
        case Dealt(deal=deal):
            if chat.table.venue.has_copies:
                chat.close_hands()  # they would lie above the new table
            # The lobby's message becomes the table, but a later deal's goes below the last result.
            chat.state.menu, chat.state.generation = Menu.CLOSED, chat.state.generation + (deal.number > 1)
            for player in chat.players.values():
                player.holding, player.is_leaving = "", False
                player.clear_choices()
                if player.hand and not player.hand.deal:
                    player.hand.deal = deal.version
        case Moved(seat=seat) if seat in chat.players:
            chat.players[seat].clear_choices()
            chat.players[seat].is_leaving = False
        case Rejoined(person=person):
            # It may be live no longer, since at the slow pace the next deal follows at once.
            results = [each.subject for each in chat.announcements if isinstance(each.subject, DealEnded)]
            for each in results[-1].seats if results else ():
                if each.id == person:
                    each.rejoined_after = results[-1].match.deal.number
        case SeatsReady(names=names):
            remind(chat, About.SEAT, names)
        case WaitingListCalled(names=names):
            remind(chat, About.NEW_TABLE, names, {person: chat.languages.of(person) for person in names})
        case AgreementRefused(names=names):
            remind(chat, About.NO_AGREEMENT, names)
        case Removed():
            # A new version of the table's would make every button in the hands stale.
            _announce(
                chat,
                min([0, *(announcement.version for announcement in chat.announcements)]) - 1,
                event,
                recipients,
            )
        case Forgotten(person=person):
            _forget(chat, person)
        case DealEnded() | MatchFinished():
            if chat.is_private or chat.table.is_slow:
                chat.close_hands()
            if podium := podium_of(event, chat.table):
                chat.state.picture, chat.state.pictured = podium, []
            if chat.table.venue.meets_in_group and (isinstance(event, MatchFinished) or event.final_places):
                recipients = list(dict.fromkeys([*recipients, chat.own_chat]))
            _announce(chat, event.version, event, recipients)
        case GameEnded() | EveryoneLeft() | CalledOff() | LeftIdle():
            _announce(chat, chat.table.version, event, recipients)
        case TableCleared():
            chat.state.menu, chat.state.players, chat.state.reminders = Menu.CLOSED, {}, []
            if chat.table.venue.has_copies:
                chat.state.picture = None


def _announce(chat: Chat, version: int, subject: Subject, recipients: list[Recipient]) -> None:
    chat.announcements.append(Announcement(version, subject, recipients=list(recipients)))
    if len(chat.announcements) > MOST_ANNOUNCEMENTS:
        chat.announcements.remove(
            next(announcement for announcement in chat.announcements if announcement is not chat.live_result)
        )


def _note_new_cards(chat: Chat) -> None:
    """Picks name places in a hand, so they last only as long as it does."""
    table = chat.table
    for seat in table.players if table.phase is Phase.PLAYING else ():
        if player := chat.players.get(seat.id):
            holding = digest(str(table.view(seat).hand))
            if holding != player.holding:
                player.holding, player.holding_since, player.picked = holding, table.version, []


def _forget(chat: Chat, person: int) -> None:
    """A result that still carries Rematch or Next deal is edited to match."""
    chat.state.reminders = [each for each in chat.reminders if each.person != person]
    for announcement in list(chat.announcements):
        for theirs in [each for each in announcement.recipients if each.person == person]:
            announcement.recipients.remove(theirs)
            chat.delivery.sent.pop(theirs.slot(announcement.slot), None)  # or it would be deleted
        if subject := _without(announcement.subject, person):
            announcement.subject = subject
        else:
            chat.announcements.remove(announcement)
    if chat.state.picture:
        result = chat.live_result and chat.live_result.subject
        chat.state.picture = (
            podium_of(result, chat.table) if isinstance(result, DealEnded | MatchFinished) else None
        )


def _without(subject: Subject, person: int) -> Subject | None:
    """None if the announcement is about nobody else."""
    match subject:
        case DealEnded(match=match):
            return replace(
                subject,
                match=replace(match, replaced=without_person(match.replaced, person)),
                seats=tuple(without_person(subject.seats, person)),
                evening=tuple(wins for wins in subject.evening if wins.id != person),
            )
        case MatchFinished():
            evening = tuple(wins for wins in subject.evening if wins.id != person)
            return replace(subject, final=final_without(subject.final, person), evening=evening)
        case GameEnded():
            seats = tuple(without_person(subject.seats, person))
            return replace(subject, seats=seats, name=name_among(seats, subject.name))
        case Removed():
            return None if subject.person == person else replace(subject, by="")
    return subject
