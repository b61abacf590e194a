"""Works out which calls to Telegram come next, from the screens that should be showing and those that are."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, partial

from bot.chat.delivery.calls import (
    EPHEMERAL,
    Blocked,
    BookCall,
    Call,
    Delete,
    Done,
    Edit,
    EditHand,
    FileResult,
    FindWaiting,
    Migrated,
    OpenHand,
    Outcome,
    Post,
    PostHand,
    PostPicture,
    chat_of,
    may_overlap,
    route_of,
)
from bot.chat.delivery.outcomes import PACED_EVERY, TABLE_EVERY, note_outcome, sweep
from bot.chat.delivery.pins import pin_call
from bot.chat.messages import MENTION, TABLE, Reader, Route, hand_slot, notice_slot
from bot.chat.screen import PrivateScreen, PublicScreen
from bot.chat.screens.hand import empty_hand, hand_screen
from bot.chat.screens.lobby import lobby_screen
from bot.chat.screens.result import notice_screen
from bot.chat.screens.table import mention_screen, table_advice, table_screen
from bot.chat.state import ChatState
from bot.table import clock
from bot.table.knockouts import may_rejoin
from bot.table.state import Phase
from bot.table.waiting import coming, is_seating_next
from bot.words.text import speaking

UNWATCHED_TABLE_EVERY = 300
"""While everybody is on the table page."""
PACED_TABLE_LAG = 12
PACED_IDLE = 2 * PACED_EVERY
MOST_AT_ONCE = 5
MOST_FAILURES = 12
"""In a row on one route. Then it rests until somebody taps, so that every chain of alarms ends."""


class Urgency(IntEnum):
    """The order in which calls are made when several are ready."""

    EMPTY_HAND = 0
    """The cards for a hand that has just been opened. The two calls go together, whatever the pace."""
    PACED_TABLE = 1
    """A lagging table whose turn has come in a paced group. Behind quick players' hands it would never go."""
    MOVERS_HAND = 2
    NEWS = 3
    """A message that is not there yet, or that somebody has just tapped."""
    WAITING_HAND = 4
    LAGGING_TABLE = 5
    TIDYING = 6


@dataclass(frozen=True)
class _Pending:
    """A call that is owed, and the earliest time for it."""

    call: Call
    urgency: Urgency
    at: float | None
    """None while its route rests."""

    def latest(self, now: float) -> float | None:
        """A table's alarm waits as long as the table may lag, since the next move often shows it sooner."""
        is_lagging = self.urgency is Urgency.LAGGING_TABLE and self.at is not None and self.at > now
        return max(self.at, now + TABLE_EVERY) if self.at and is_lagging else self.at


_WORST_LAST: dict[type, int] = {Done: 0, Blocked: 2, Migrated: 3}


def _blank(chat: ChatState, person: int) -> PublicScreen:
    with speaking(chat.players[person].language):
        empty = empty_hand(chat, person)
        return PublicScreen(empty.text, empty.rows)


class Outbox:
    """Chooses a chat's next calls and notes what came of them.

    Nothing else may change that chat's state meanwhile.
    """

    def __init__(self, chat: ChatState, bot: str, app_url: str = "") -> None:
        self.chat = chat
        self._bot, self._app_url = bot, app_url
        self._hand = cache(self._draw_hand)
        self._table_screen = cache(lambda language, advice: table_screen(chat, bot, advice, app_url))
        self._notice_screens: dict[tuple[int, str], PublicScreen] = {}
        sweep(chat)

    def note(self, made: Iterable[tuple[Call, Outcome]], now: float) -> None:
        """For calls that were made together. One's trouble stands, although another on its route worked."""
        for call, outcome in sorted(made, key=lambda each: _WORST_LAST.get(type(each[1]), 1)):
            note_outcome(self.chat, call, outcome, now)
            if isinstance(call, FileResult):
                self._notice_screens.clear()
            if isinstance(outcome, Blocked | Migrated):
                self._hand.cache_clear()
                self._table_screen.cache_clear()
        sweep(self.chat)

    def next_calls(self, now: float) -> list[Call]:
        """Those to make at the same time. One to the books comes alone, and filing comes first."""
        ready = [pending for pending in self._pending(now) if pending.at is not None and pending.at <= now]
        books = [pending.call for pending in ready if isinstance(pending.call, BookCall)]
        if books and (isinstance(books[0], FileResult) or len(ready) == 1):
            return [books[0]]
        calls: list[Call] = []
        for pending in sorted(ready, key=lambda pending: self._rank(pending, now)):
            call = pending.call
            is_second = any(chat_of(other) == self.chat.id for other in calls)
            if isinstance(call, BookCall) or (is_second and self._keeps_pace(call, pending.urgency, now)):
                continue
            if all(may_overlap(call, other) for other in calls):
                calls.append(call)
        return calls[:MOST_AT_ONCE]

    def next_due(self, now: float) -> float | None:
        """By when there is anything to send or to settle."""
        times = [
            clock.next_due(self.chat.table, now),
            self.chat.hands_close_at,
            self._mover_barred_until(now),
            *(pending.latest(now) for pending in self._pending(now)),
        ]
        return min((time for time in times if time is not None), default=None)

    def has_work(self, now: float) -> bool:
        """Whether there is anything to send now, or an alarm to set."""
        due = self.next_due(now)
        return due is not None and not self.chat.delivery.wakes_by(due, now)

    def mind_clock(self, now: float) -> None:
        """Hold the turn's clock while the mover has asked for a hand and Telegram keeps it from them."""
        if mover := self.chat.table.mover:
            is_owed = self._hand_call(mover.id, now) is not None or self._mover_barred_until(now) is not None
            clock.hold_turn(self.chat.table, is_owed and not self.chat.is_on_page(mover.id, now), now)

    def has_new_hand(self, person: int) -> bool:
        """Whether the hand that this person last asked for is showing their cards."""
        chat = self.chat
        is_open = person in chat.players and chat.has_hand_open(person)
        return is_open and chat.delivery.sent[hand_slot(person)].digest == self._hand(person).digest

    def opens_a_hand(self, now: float) -> bool:
        return any(isinstance(self._hand_call(person, now), OpenHand) for person in self.chat.players)

    def _mover_barred_until(self, now: float) -> float | None:
        """When the 429 ends that kept the mover from opening a hand, although they tried."""
        chat, mover, route = self.chat, self.chat.table.mover, self.chat.delivery.routes.get(EPHEMERAL)
        if not (mover and route and now < route.not_before and (player := chat.players.get(mover.id))):
            return None
        return route.not_before if player.hand and not chat.has_hand_open(mover.id) else None

    def _draw_hand(self, person: int) -> PrivateScreen:
        seat = self.chat.table.seat_of(person)
        with speaking(self.chat.players[person].language):
            return hand_screen(self.chat, seat) if seat else empty_hand(self.chat, person)

    def _pending(self, now: float) -> list[_Pending]:
        return [
            _Pending(call, urgency, self._earliest(call, urgency, now)) for call, urgency in self._calls(now)
        ]

    def _calls(self, now: float) -> Iterator[tuple[Call, Urgency]]:
        chat, sent, mover = self.chat, self.chat.delivery.sent, self.chat.table.mover
        if chat.unfiled:
            yield FileResult(chat.unfiled[0]), Urgency.NEWS
        for reader in chat.readers:
            # Before the result, which it would push out of sight with its buttons.
            if chat.picture and reader.place.chat not in chat.pictured:
                yield PostPicture(reader.place, chat.picture, reader.language), Urgency.NEWS
        for post in self._public_screens(now):
            for public in self._public_calls(post, now):
                lags = isinstance(public, Edit) and public.may_lag and sent[public.slot].refreshed
                yield public, Urgency.LAGGING_TABLE if lags else Urgency.NEWS
        for person in chat.players:
            match self._hand_call(person, now):
                case EditHand() as edit if sent[edit.slot].awaits_cards:
                    yield edit, Urgency.EMPTY_HAND
                case EditHand() as edit if mover and person == mover.id:
                    yield edit, Urgency.MOVERS_HAND
                case EditHand() as edit if sent[edit.slot].digest != _blank(chat, person).digest:
                    yield edit, Urgency.WAITING_HAND
                case EditHand() | OpenHand() | PostHand() as call:
                    yield call, Urgency.NEWS
        if chat.inviting:
            yield FindWaiting(chat.inviting), Urgency.NEWS
        if pin := pin_call(chat, now):
            yield pin, Urgency.TIDYING
        for address in chat.delivery.trash:
            yield Delete(address), Urgency.TIDYING

    def _public_screens(self, now: float) -> Iterator[Post]:
        chat = self.chat
        for notice in chat.notices:
            notifies = notice.notifies or (notice is chat.live_result and self._result_calls_somebody())
            for reader in chat.readers_of(notice):
                if (key := (notice.stamp, reader.language)) not in self._notice_screens:
                    with speaking(reader.language):
                        self._notice_screens[key] = notice_screen(chat, notice)
                slot, screen = reader.slot(notice_slot(notice.stamp)), self._notice_screens[key]
                yield Post(slot, notice.edition, reader.place, screen, notifies=notifies)
        for reader in chat.readers:
            with speaking(reader.language):
                posts = list(self._table_for(reader, now))
            yield from posts

    def _result_calls_somebody(self) -> bool:
        table = self.chat.table
        return bool((is_seating_next(table) and coming(table)) or may_rejoin(table))

    def _table_for(self, reader: Reader, now: float) -> Iterator[Post]:
        chat, table = self.chat, self.chat.table
        post = partial(Post, reader.slot(TABLE), chat.edition, reader.place)
        if table.phase is Phase.LOBBY:
            yield post(lobby_screen(chat, self._bot, self._app_url), notifies=True)
        elif table.phase is Phase.PLAYING:
            screen = self._table_screen(reader.language, table_advice(chat, now))
            yield post(screen, may_lag=not table.clock.pause)
            if reader == chat.reminded:
                screen = mention_screen(chat, self._bot)
                yield Post(reader.slot(MENTION), table.counter, reader.place, screen, notifies=True)

    def _public_calls(self, post: Post, now: float) -> Iterator[Post | Edit]:
        """While a new message has to wait, the old one is kept up to date."""
        delivery = self.chat.delivery
        sent, address = delivery.sent.get(post.slot), delivery.open_at(post.slot)
        is_stale = not sent or sent.digest != post.screen.digest
        if not sent or sent.edition != post.edition or (is_stale and not address):
            yield post
            if now >= delivery.barred_until(route_of(post)):
                return
        if is_stale and address:
            yield Edit(post.slot, address, post.screen, post.may_lag)

    def _hand_call(self, person: int, now: float) -> Call | None:
        chat, slot = self.chat, hand_slot(person)
        if person not in chat.players or not (asked := chat.players[person].hand):
            return None
        screen, sent = self._hand(person), chat.delivery.sent.get(slot)
        edit = None
        if sent and sent.digest != screen.digest and (address := chat.delivery.open_at(slot)):
            edit = EditHand(slot, address, screen, sent.edition if asked.in_private else asked.edition)
            if sent.awaits_cards and not asked.in_private:
                return edit  # another empty hand would bring the cards no nearer
        if (token := asked.good_token(now)) and not chat.has_hand_open(person):
            if asked.in_private:
                return PostHand(slot, asked.edition, token, screen)
            return OpenHand(slot, asked.edition, chat.place, person, token, _blank(chat, person))
        return edit

    def _unwatched_until(self, edit: Edit) -> float:
        """When the first player who is shown this message is no longer taken to be on the table page."""
        chat = self.chat
        playing = [seat.id for seat in chat.table.players if seat.plays_in_person]
        shown = [chat_of(edit)] if chat.table.link else playing
        return min((each.on_page_until for id_, each in chat.players.items() if id_ in shown), default=0)

    def _earliest(self, call: Call, urgency: Urgency, now: float) -> float | None:
        delivery = self.chat.delivery
        route = delivery.routes.get(route_of(call)) or Route()
        if route.is_blocked or route.failures >= MOST_FAILURES:
            return None
        at = max(route.not_before, route.retry_at)
        if isinstance(call, Edit) and urgency is Urgency.LAGGING_TABLE:
            sent = delivery.sent[call.slot]
            unwatched = min(sent.refreshed + UNWATCHED_TABLE_EVERY, self._unwatched_until(call))
            at = max(at, sent.next_refresh, unwatched)
        if isinstance(call, EditHand) and urgency is not Urgency.EMPTY_HAND:
            at = max(at, self.chat.players[call.screen.owner].on_page_until)
        if self._keeps_pace(call, urgency, now):
            at = max(at, self._turn_in_pace(call, urgency))
        return at

    def _rank(self, pending: _Pending, now: float) -> Urgency:
        is_paced = self._keeps_pace(pending.call, pending.urgency, now)
        return (
            Urgency.PACED_TABLE if is_paced and pending.urgency is Urgency.LAGGING_TABLE else pending.urgency
        )

    def _turn_in_pace(self, call: Call, urgency: Urgency) -> float:
        """The mover's hand, or an overdue table, may go one call ahead of the pace."""
        delivery = self.chat.delivery
        last, idle = delivery.last_call, delivery.last_call + PACED_IDLE
        if isinstance(call, Edit) and urgency is Urgency.LAGGING_TABLE:
            return max(last, min(idle, delivery.sent[call.slot].refreshed + PACED_TABLE_LAG))
        return {Urgency.MOVERS_HAND: last, Urgency.WAITING_HAND: idle}.get(urgency, last + PACED_EVERY)

    def _keeps_pace(self, call: Call, urgency: Urgency, now: float) -> bool:
        """Whether a call has to wait its turn, in a group whose hands have met the rate limit."""
        is_paced = now < self.chat.delivery.paced_until and chat_of(call) == self.chat.id
        return is_paced and urgency not in (Urgency.EMPTY_HAND, Urgency.TIDYING)
