"""Answers the Review button from a deal's record, where only the player who asked can see it."""

import time
from contextlib import suppress

from bot.chat.buttons import Press, review_link
from bot.chat.delivery.calls import Delete, Done, EditHand, Refused
from bot.chat.ids import Address, is_private
from bot.chat.inputs import Request, Tap
from bot.chat.reply import Reply, try_again_shortly
from bot.chat.screen import PublicScreen, Rows
from bot.chat.screens.review import not_yours, review_screen, review_to_come
from bot.chat.screens.table import my_hand_button
from bot.chat.standings import no_record
from bot.chat.state import ReplyToken
from bot.standings.review import review_of
from bot.words.names import label
from bot.words.text import speaking
from infra.services import Services
from infra.storage.items import Unreadable
from infra.telegram.replies import send_reply


def answer(services: Services, request: Request, press: Press) -> None:
    """As with a hand, the message is opened with no cards, which go in once it is known to be private."""
    telegram, person, now = services.telegram, request.sender.id, time.time()
    with speaking(request.sender.language):
        if not (record := services.books.record_if_readable(press.table, press.stamp, now)):
            send_reply(telegram, request, no_record())
            return
        seats = services.books.book(press.table.chat, now).seats_of(record)
        if person not in (ids := [seat.id for seat in seats]):
            send_reply(telegram, request, Reply(not_yours()))
            return
        address = _open(services, request, review_to_come(record.game))
        if isinstance(request, Tap):
            send_reply(telegram, request, Reply() if address else _another_way(services, request, press))
        if address:
            review, names = review_of(record, ids.index(person)), list(map(label, seats))
            screen = review_screen(record.game, review, names, person, _way_back(services, request, press))
            telegram.make(EditHand("review", address, screen))


def _open(services: Services, request: Request, screen: PublicScreen) -> Address | None:
    telegram = services.telegram
    if is_private(request.chat):
        outcome = telegram.say(request.place, screen)
    elif isinstance(request, Tap) and not services.private_hands:
        token = ReplyToken(time.time(), tap=request.id)
        outcome = telegram.whisper(request.place, request.sender.id, token, screen)
    else:
        return None
    if isinstance(outcome, Refused) and outcome.litter:
        telegram.make(Delete(outcome.litter))
    return outcome.address if isinstance(outcome, Done) else None


def _another_way(services: Services, tap: Tap, press: Press) -> Reply:
    return Reply(try_again_shortly()) if is_private(tap.chat) else Reply(url=review_link(services.bot, press))


def _way_back(services: Services, request: Request, press: Press) -> Rows:
    """If another deal has begun, the review pushes the hand out of sight."""
    with suppress(Unreadable):
        chat = services.tables.load(press.table, time.time()).chat
        if chat and chat.table.mover and request.sender.id in chat.players:
            return [[my_hand_button(chat)]]
    return []
