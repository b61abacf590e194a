"""Which call comes next: the screens that a table wants, less those that the chat shows."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, partial

from bot.chat.delivery.calls import (
    EPHEMERAL,
    Call,
    Delete,
    Edit,
    EditHand,
    File,
    FindWaiting,
    Migrated,
    OpenHand,
    Outcome,
    Post,
    PostHand,
    PostPicture,
    Shut,
    chat_of,
    lane_of,
)
from bot.chat.delivery.outcomes import note_outcome, sweep
from bot.chat.delivery.state import MENTION, TABLE, Lane, hand_slot, notice_slot
from bot.chat.screens.hand import empty_hand, hand_screen
from bot.chat.screens.lobby import lobby_screen
from bot.chat.screens.result import notice_screen
from bot.chat.screens.screen import PrivateScreen, PublicScreen
from bot.chat.screens.table import mention_screen, table_advice, table_screen
from bot.chat.words import speaking
from bot.table import clock
from bot.table.state import Phase, Seat, Table

TABLE_EVERY = 4
PACED_EVERY = 3
PACED_TABLE_LAG = 12
PACED_IDLE = 2 * PACED_EVERY
MOST_FAILURES = 12
"""In a row on one lane. Then it rests until somebody taps, so that every chain of alarms ends."""


class Urgency(IntEnum):
    MOVERS_HAND = 0
    NEWS = 1
    """A message that is not there yet, or that somebody has just tapped."""
    WAITING_HAND = 2
    LAGGING_TABLE = 3
    TIDYING = 4
    PICTURE = 5


@dataclass(frozen=True)
class _Errand:
    call: Call
    urgency: Urgency
    at: float | None
    """None while its lane rests."""


def _blank(seat: Seat) -> PublicScreen:
    with speaking(seat.language):
        return PublicScreen(empty_hand(seat.id).text)


class Outbox:
    """Keeps the table's delivery up to date. Nothing else may change the table meanwhile."""

    def __init__(self, table: Table, bot: str) -> None:
        self.table = table
        self._bot = bot
        self._hand = cache(self._draw_hand)
        self._table_screen = cache(partial(table_screen, table, bot))
        with speaking(table.language):
            sweep(table)

    def note(self, call: Call, outcome: Outcome, now: float) -> None:
        with speaking(self.table.language):
            note_outcome(self.table, call, outcome, now)
            sweep(self.table)
        if isinstance(outcome, Shut | Migrated):
            self._hand.cache_clear()
            self._table_screen.cache_clear()

    def next_call(self, now: float) -> Call | None:
        ready = [errand for errand in self._errands(now) if errand.at is not None and errand.at <= now]
        return min(ready, key=lambda errand: errand.urgency).call if ready else None

    def next_due(self, now: float) -> float | None:
        """When there will next be anything to send or to settle."""
        times = [
            clock.next_due(self.table, now),
            self._mover_barred_until(now),
            *(errand.at for errand in self._errands(now)),
        ]
        return min((time for time in times if time is not None), default=None)

    def has_work(self, now: float) -> bool:
        """Whether there is anything to send now, or an alarm to set."""
        due = self.next_due(now)
        return due is not None and not self.table.delivery.wakes_by(due, now)

    def mind_clock(self, now: float) -> None:
        """Hold the turn's clock while the mover has asked for a hand and Telegram keeps it from them."""
        turn, mover = self.table.turn, self.table.mover
        if turn and mover:
            is_owed = self._hand_call(mover, now) is not None or self._mover_barred_until(now) is not None
            clock.wait_for_telegram(turn, is_owed, now)

    def has_new_hand(self, person: int) -> bool:
        """Whether the hand that this person last asked for is showing their cards."""
        seat, shown = self.table.seat_of(person), self.table.delivery.shown.get(hand_slot(person))
        return bool(
            seat and shown and self.table.has_hand_open(seat) and shown.digest == self._hand(person).digest
        )

    def opens_a_hand(self, now: float) -> bool:
        return any(isinstance(self._hand_call(seat, now), OpenHand) for seat in self.table.seats)

    def _mover_barred_until(self, now: float) -> float | None:
        """When the 429 ends that kept the mover from opening a hand, although they tried."""
        mover, lane = self.table.mover, self.table.delivery.lanes.get(EPHEMERAL)
        if mover and mover.hand and lane and now < lane.not_before and not self.table.has_hand_open(mover):
            return lane.not_before
        return None

    def _draw_hand(self, person: int) -> PrivateScreen:
        seat = self.table.seat_of(person)
        assert seat
        with speaking(seat.language):
            return hand_screen(self.table, seat)

    def _errands(self, now: float) -> list[_Errand]:
        with speaking(self.table.language):
            return [
                _Errand(call, urgency, self._earliest(call, urgency, now))
                for call, urgency in self._calls(now)
            ]

    def _calls(self, now: float) -> Iterator[tuple[Call, Urgency]]:
        table, shown = self.table, self.table.delivery.shown
        if table.unfiled:
            yield File(table.unfiled[0]), Urgency.NEWS
        for post in self._public_screens(now):
            if public := self._public_call(post):
                lags = isinstance(public, Edit) and public.may_lag and shown[public.slot].refreshed
                yield public, Urgency.LAGGING_TABLE if lags else Urgency.NEWS
        for seat in table.seats:
            match self._hand_call(seat, now):
                case EditHand() as edit if seat is table.mover:
                    yield edit, Urgency.MOVERS_HAND
                case EditHand() as edit if shown[edit.slot].digest != _blank(seat).digest:
                    yield edit, Urgency.WAITING_HAND
                case EditHand() | OpenHand() | PostHand() as call:
                    yield call, Urgency.NEWS
        if table.calling:
            yield FindWaiting(table.calling), Urgency.NEWS
        if table.picture:
            yield PostPicture(table.chat, table.id.topic, table.picture), Urgency.PICTURE
        for address in table.delivery.trash:
            yield Delete(address), Urgency.TIDYING

    def _public_screens(self, now: float) -> Iterator[Post]:
        table = self.table

        def post(
            slot: str, edition: int, screen: PublicScreen, *, lags: bool = False, pings: bool = False
        ) -> Post:
            return Post(slot, edition, table.chat, table.id.topic, screen, lags, pings)

        for notice in table.notices:
            yield post(
                notice_slot(notice.stamp), notice.edition, notice_screen(table, notice), pings=notice.notifies
            )
        if table.phase is Phase.LOBBY:
            yield post(TABLE, table.edition, lobby_screen(table), pings=True)
        elif table.phase is Phase.PLAYING:
            yield post(
                TABLE, table.edition, self._table_screen(table_advice(table, now)), lags=not table.pause
            )
            if table.is_mentioning:
                yield post(MENTION, table.counter, mention_screen(table, self._bot), pings=True)

    def _public_call(self, post: Post) -> Post | Edit | None:
        shown = self.table.delivery.shown.get(post.slot)
        if not shown or shown.edition != post.edition:
            return post
        if shown.digest == post.screen.digest:
            return None
        if shown.lost or not shown.address:
            return post
        return Edit(post.slot, shown.address, post.screen, post.may_lag)

    def _hand_call(self, seat: Seat, now: float) -> Call | None:
        table, wish, slot = self.table, seat.hand, hand_slot(seat.id)
        if not wish:
            return None
        screen, shown = self._hand(seat.id), table.delivery.shown.get(slot)
        if (ticket := wish.good_ticket(now)) and not table.has_hand_open(seat):
            if wish.in_private:
                return PostHand(slot, wish.edition, ticket, screen)
            return OpenHand(slot, wish.edition, table.chat, table.id.topic, seat.id, ticket, _blank(seat))
        if shown and shown.digest != screen.digest and (address := table.delivery.open_at(slot)):
            return EditHand(slot, address, screen)
        return None

    def _earliest(self, call: Call, urgency: Urgency, now: float) -> float | None:
        delivery = self.table.delivery
        lane = delivery.lanes.get(lane_of(call)) or Lane()
        if lane.shut or lane.failures >= MOST_FAILURES:
            return None
        at = max(lane.not_before, lane.retry_at)
        refreshed = delivery.shown[TABLE].refreshed if urgency is Urgency.LAGGING_TABLE else 0
        if refreshed:
            at = max(at, refreshed + TABLE_EVERY)
        if now < delivery.paced_until and chat_of(call) == self.table.chat and urgency is not Urgency.TIDYING:
            at = max(at, delivery.last_call + PACED_EVERY)
            idle = delivery.last_call + PACED_IDLE
            if refreshed:
                at = max(at, min(idle, refreshed + PACED_TABLE_LAG))
            elif urgency is Urgency.WAITING_HAND:
                at = max(at, idle)
        return at
