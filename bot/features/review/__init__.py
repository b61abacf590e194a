"""Review: the moves of a finished deal where `hard` would have done better, for their player alone."""

import time
from itertools import islice

from bot.app.app import App
from bot.app.declarations import on_button, on_link
from bot.app.documents import KEPT_FOR
from bot.app.events import DealRecord, record_of
from bot.app.page_calls import on_page_question
from bot.app.replies import send_reply
from bot.app.stored import StoredTable
from bot.app.transaction import catch_up
from bot.chat.buttons import Press, Verb, linked_review, review_link
from bot.chat.chat import Chat
from bot.chat.delivery.calls import Delete, Done, EditHand, Refused
from bot.chat.inputs import Request, Tap
from bot.chat.messages import Address
from bot.chat.reply import Reply, no_record, try_again_shortly
from bot.chat.screen import PublicScreen
from bot.chat.screens.table import my_hand_button
from bot.chat.state import ReplyToken
from bot.features.review.screens import (
    no_review,
    not_yours,
    review_failed,
    review_json,
    review_screen,
    review_to_come,
)
from bot.features.review.stored import ReviewDocument
from bot.games.page import Object
from bot.page.requests import BadRequest
from bot.table.ids import TableId, is_private
from bot.table.match import last_result
from bot.table.refusals import Code, Refusal
from bot.words.names import label
from engine import GAMES
from engine.chance import mixed
from engine.review import Mistake, Review, mistakes, review

MOST_SHOWN = 3


@on_button(Verb.REVIEW)
@on_link(linked_review)
def show_review(app: App, request: Request, table: TableId) -> None:
    """As with a hand, the message is opened with no cards, which go in once it is known to be private."""
    press = request.press if isinstance(request, Tap) else linked_review(request.argument)
    assert press
    telegram, person, stored = app.telegram, request.sender.id, catch_up(app, table)
    record = app.record(table, press.version).find()
    if not record or not GAMES[record.game].coach:
        send_reply(telegram, request, Reply(no_review()) if record else no_record())
        return
    seats = app.standings(table.chat).seats_of(record)
    if person not in (ids := [seat.id for seat in seats]):
        send_reply(telegram, request, Reply(not_yours()))
        return
    address = _open(app, request, review_to_come(record.game))
    if isinstance(request, Tap):
        send_reply(telegram, request, Reply() if address else _another_way(app, request, press))
    if not address:
        return
    # If another deal has begun, the review pushes the hand out of sight.
    is_playing = stored and stored.table.mover and stored.table.has_person(person)
    rows = [[my_hand_button(Chat(stored))]] if stored and is_playing else []
    screen = review_failed(record.game, person, rows)
    try:
        found, worst = _review_of(app, table, press.version, record, ids.index(person), time.time())
        screen = review_screen(record.game, found, worst, list(map(label, seats)), person, rows)
    finally:
        if not isinstance(telegram.make(EditHand("review", address, screen)), Done):
            telegram.make(Delete(address))


@on_page_question("review")
def review_on_page(app: App, stored: StoredTable, person: int, body: Object) -> Object:
    table = stored.table
    if not isinstance(body.get("turn"), int):
        raise BadRequest("the body is not what that route takes")
    if not (ended := last_result(table)) or not table.has_review or body["turn"] != table.version:
        raise Refusal(Code.MOVED_ON)
    if not (seat := table.seat_of(person)) or (player := table.player_of(seat)) is None:
        raise Refusal(Code.NOT_IN_DEAL)
    deal, record = ended.match.deal.version, record_of(ended)
    found, worst = _review_of(app, stored.id, deal, record, player, table.clock.deal_ended)
    return review_json(record.game, found, worst, list(map(label, ended.players)))


def _review_of(
    app: App, table: TableId, deal: int, record: DealRecord, player: int, ended_at: float
) -> tuple[Review, list[Mistake]]:
    """With the mistakes to show, in the order of play. Moves made for a player are not held against them."""
    game, seed = GAMES[record.game], mixed(bytes.fromhex(record.seed), record.taps)
    dealt = game.deal(game.load_rules(record.rules), len(record.seats), seed, record.opening)
    # The page may ask before the record is saved.
    saved = app.record(table, deal).item()
    expires = saved.expires if saved and saved.expires else int(ended_at + KEPT_FOR)
    found = ReviewDocument(app.store, table, deal, player, expires).once(
        lambda: review(game, dealt, record.moves, player, record.seed, record.made_for)
    )
    worst = islice(mistakes(game, dealt, record.moves, player, found), MOST_SHOWN)
    return found, sorted(worst, key=lambda mistake: mistake.number)


def _open(app: App, request: Request, screen: PublicScreen) -> Address | None:
    telegram = app.telegram
    if is_private(request.chat):
        outcome = telegram.say(request.place, screen)
    elif isinstance(request, Tap) and not app.private_hands:
        token = ReplyToken(time.time(), tap=request.id)
        outcome = telegram.whisper(request.place, request.sender.id, token, screen)
    else:
        return None
    if isinstance(outcome, Refused) and outcome.leaked:
        telegram.make(Delete(outcome.leaked))
    return outcome.address if isinstance(outcome, Done) else None


def _another_way(app: App, tap: Tap, press: Press) -> Reply:
    return Reply(try_again_shortly()) if is_private(tap.chat) else Reply(url=review_link(app.bot, press))
