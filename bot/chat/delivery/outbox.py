"""Works out which calls to Telegram come next, from the screens that should be showing and those that are."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import cache, partial

from bot.chat.chat import Chat
from bot.chat.delivery.calls import (
    EPHEMERAL,
    Blocked,
    Call,
    Delete,
    Done,
    Edit,
    EditHand,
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
from bot.chat.delivery.reminding import reminder_posts
from bot.chat.messages import TABLE, Recipient, Route, hand_slot
from bot.chat.screen import PrivateScreen, PublicScreen
from bot.chat.screens.hand import empty_hand, hand_screen
from bot.chat.screens.lobby import lobby_screen
from bot.chat.screens.result import announcement_screen
from bot.chat.screens.table import table_advice, table_screen
from bot.structs import Frozen
from bot.table import clock
from bot.table.events import Removed
from bot.table.match import next_deal_time
from bot.table.state import Phase, Seat
from bot.text import speaking

UNWATCHED_TABLE_EVERY = 300
"""While everybody is on the table page."""
PACED_TABLE_LAG = 12
PACED_IDLE = 2 * PACED_EVERY
MOST_AT_ONCE = 5
DOUBLE_TAP_SECONDS = 0.7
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


class _Pending(Frozen):
    """A call that has yet to be made, and the earliest time for it."""

    call: Call
    urgency: Urgency
    at: float | None
    """None while its route rests."""

    def latest(self, now: float) -> float | None:
        """A table's alarm waits as long as the table may lag, since the next move often shows it sooner."""
        is_lagging = self.urgency is Urgency.LAGGING_TABLE and self.at is not None and self.at > now
        return max(self.at, now + TABLE_EVERY) if self.at and is_lagging else self.at


_WORST_LAST: dict[type, int] = {Done: 0, Blocked: 2, Migrated: 3}


def _blank(chat: Chat, person: int) -> PublicScreen:
    with speaking(chat.languages.of(person)):
        empty = empty_hand(chat, person)
        return PublicScreen(empty.text, empty.rows)


class Outbox:
    """Chooses a chat's next calls and notes what came of them.

    Nothing else may change that chat's state meanwhile.
    """

    def __init__(self, chat: Chat, bot: str, app_url: str = "") -> None:
        self.chat = chat
        self._bot, self._app_url = bot, app_url
        self._hand = cache(self._draw_hand)
        self._table_screen = cache(lambda language, advice: table_screen(chat, bot, advice, app_url))
        self._announcement_screens: dict[tuple[int, str, bool], PublicScreen] = {}
        sweep(chat)

    def note(self, made: Iterable[tuple[Call, Outcome]], now: float) -> None:
        """For calls that were made together. One's trouble stands, although another on its route worked."""
        for call, outcome in sorted(made, key=lambda each: _WORST_LAST.get(type(each[1]), 1)):
            note_outcome(self.chat, call, outcome, now)
            if isinstance(outcome, Blocked | Migrated):
                self._hand.cache_clear()
                self._table_screen.cache_clear()
        sweep(self.chat)

    def next_calls(self, now: float) -> list[Call]:
        """Those to make at the same time."""
        ready = [pending for pending in self._pending(now) if pending.at is not None and pending.at <= now]
        calls: list[Call] = []
        for pending in sorted(ready, key=lambda pending: self._rank(pending, now)):
            call = pending.call
            is_second = any(chat_of(other) == self.chat.id for other in calls)
            if is_second and self._keeps_pace(call, pending.urgency, now):
                continue
            if all(may_overlap(call, other) for other in calls):
                calls.append(call)
        return calls[:MOST_AT_ONCE]

    def next_due(self, now: float) -> float | None:
        """By when there is anything to send or to settle."""
        times = [
            clock.next_due(self.chat.table, now),
            next_deal_time(self.chat.table),
            self.chat.hands_close_at,
            self._mover_barred_until(now),
            *self._pages_fall_silent(now),
            *(each.latest(now) for each in self._pending(now)),
        ]
        return min((time for time in times if time is not None), default=None)

    def mind_clock(self, now: float) -> None:
        """Hold the turn's clock while Telegram keeps the mover's hand, or their reminder, from them."""
        if mover := self.chat.table.mover:
            if self._is_out_of_reach(mover):
                clock.suspend(self.chat.table, now)
                sweep(self.chat)
            is_missing = (
                self._hand_call(mover.id, now) is not None
                or self._mover_barred_until(now) is not None
                or self._is_reminder_held_up(now)
            )
            clock.hold_turn(self.chat.table, is_missing and not self.chat.is_on_page(mover.id, now), now)

    def note_tap(self, person: int, now: float) -> None:
        """If this person's tap has changed their hand, a second tap may land on a key that they never saw."""
        if self._hand_call(person, now):
            player = self.chat.players[person]
            player.awaits_keys, player.steady_at = True, now + DOUBLE_TAP_SECONDS

    def note_new_keys(self, now: float) -> None:
        """Count again from when such a hand has been sent, which can be seconds after the tap."""
        for person, player in self.chat.players.items():
            if player.awaits_keys and not self._hand_call(person, now):
                player.awaits_keys, player.steady_at = False, now + DOUBLE_TAP_SECONDS

    def has_new_hand(self, person: int) -> bool:
        """Whether the hand that this person last asked for is showing their cards."""
        chat = self.chat
        is_open = person in chat.players and chat.has_hand_open(person)
        return is_open and chat.delivery.sent[hand_slot(person)].digest == self._hand(person).digest

    def opens_a_hand(self, now: float) -> bool:
        return any(isinstance(self._hand_call(person, now), OpenHand) for person in self.chat.players)

    def _is_out_of_reach(self, mover: Seat) -> bool:
        """In a slow game, which otherwise goes on in private while the bot may not write in the group."""
        chat = self.chat
        if not (chat.table.is_slow and chat.is_silenced and mover.plays_in_person):
            return False
        hand = chat.players[mover.id].hand
        return not (hand and hand.in_private)

    def _is_reminder_held_up(self, now: float) -> bool:
        posts = (post for about, post in reminder_posts(self.chat, self._bot) if about.is_turn)
        unsent = (call for post in posts for call in self._public_calls(post, now) if isinstance(call, Post))
        routes = (self.chat.delivery.routes.get(route_of(call)) or Route() for call in unsent)
        return any(now < max(route.not_before, route.retry_at) for route in routes)

    def _pages_fall_silent(self, now: float) -> list[int]:
        """The table then has to tell whoever has no hand in the chat how to get one."""
        chat = self.chat
        playing = chat.table.players if chat.table.mover else []
        handless = [seat.id for seat in playing if seat.plays_in_person and not chat.has_hand_open(seat.id)]
        return [chat.on_page_until(person) for person in handless if chat.is_on_page(person, now)]

    def _mover_barred_until(self, now: float) -> float | None:
        """When the 429 ends that kept the mover from opening a hand, although they tried."""
        chat, mover, route = self.chat, self.chat.table.mover, self.chat.delivery.routes.get(EPHEMERAL)
        if not (mover and route and now < route.not_before and (player := chat.players.get(mover.id))):
            return None
        return route.not_before if player.hand and not chat.has_hand_open(mover.id) else None

    def _draw_hand(self, person: int) -> PrivateScreen:
        seat = self.chat.table.seat_of(person)
        with speaking(self.chat.languages.of(person)):
            return hand_screen(self.chat, seat) if seat else empty_hand(self.chat, person)

    def _pending(self, now: float) -> list[_Pending]:
        return [
            _Pending(call, urgency, self._earliest(call, urgency, now)) for call, urgency in self._calls(now)
        ]

    def _calls(self, now: float) -> Iterator[tuple[Call, Urgency]]:
        chat, sent, mover = self.chat, self.chat.delivery.sent, self.chat.table.mover
        for recipient in chat.recipients:
            # Before the result, which it would push out of sight with its buttons.
            if chat.state.picture and recipient.place.chat not in chat.state.pictured:
                yield PostPicture(recipient.place, chat.state.picture, recipient.language), Urgency.NEWS
        publics = [call for post in self._public_screens(now) for call in self._public_calls(post, now)]
        for public in publics:
            lags = isinstance(public, Edit) and public.may_lag and sent[public.slot].refreshed
            yield public, Urgency.LAGGING_TABLE if lags else Urgency.NEWS
        is_posting = not chat.is_private and any(
            isinstance(call, Post) and call.place.chat == chat.id for call in publics
        )
        for about, post in reminder_posts(chat, self._bot):
            if not (about.is_news and is_posting):  # news links to the table's message
                yield from ((call, Urgency.NEWS) for call in self._public_calls(post, now))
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
        if pin := pin_call(chat, now):
            yield pin, Urgency.TIDYING
        for address in chat.delivery.trash:
            yield Delete(address), Urgency.TIDYING

    def _public_screens(self, now: float) -> Iterator[Post]:
        chat = self.chat
        for announcement in chat.announcements:
            for recipient in chat.recipients_of(announcement):
                key = announcement.version, recipient.language, bool(recipient.person)
                if key not in self._announcement_screens:
                    with speaking(recipient.language):
                        self._announcement_screens[key] = announcement_screen(
                            chat, announcement, self._bot, self._app_url, person=recipient.person
                        )
                slot, screen = recipient.slot(announcement.slot), self._announcement_screens[key]
                notifies = bool(recipient.person) and (
                    chat.table.is_slow or isinstance(announcement.subject, Removed)
                )
                yield Post(slot, announcement.generation, recipient.place, screen, notifies=notifies)
        for recipient in chat.recipients:
            with speaking(recipient.language):
                posts = list(self._table_for(recipient, now))
            yield from posts

    def _table_for(self, recipient: Recipient, now: float) -> Iterator[Post]:
        chat, table = self.chat, self.chat.table
        post = partial(Post, recipient.slot(TABLE), chat.state.generation, recipient.place)
        if table.phase is Phase.LOBBY:
            notifies = chat.state.is_lobby_new or bool(recipient.person)
            yield post(lobby_screen(chat, self._bot, self._app_url), notifies=notifies)
        elif table.phase is Phase.PLAYING:
            screen = self._table_screen(recipient.language, table_advice(chat, now))
            yield post(screen, may_lag=not table.clock.pause)

    def _public_calls(self, post: Post, now: float) -> Iterator[Post | Edit]:
        """While a new message has to wait, the old one is kept up to date."""
        delivery = self.chat.delivery
        sent, address = delivery.sent.get(post.slot), delivery.open_at(post.slot)
        is_stale = not sent or sent.digest != post.screen.digest
        if not sent or sent.generation != post.generation or (is_stale and not address):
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
            edit = EditHand(slot, address, screen, sent.generation if asked.in_private else asked.generation)
            if sent.awaits_cards and not asked.in_private:
                return edit  # another empty hand would bring the cards no nearer
        if (token := asked.good_token(now)) and not chat.has_hand_open(person):
            if asked.in_private:
                return PostHand(slot, asked.generation, token, screen)
            return OpenHand(slot, asked.generation, chat.place, person, token, _blank(chat, person))
        return edit

    def _unwatched_until(self, edit: Edit) -> float:
        """When the first player who is shown this message is no longer taken to be on the table page."""
        chat = self.chat
        playing = [seat.id for seat in chat.table.players if seat.plays_in_person]
        shown = [chat_of(edit)] if chat.table.venue.has_copies else playing
        return min(map(chat.on_page_until, shown), default=0)

    def _earliest(self, call: Call, urgency: Urgency, now: float) -> float | None:
        delivery = self.chat.delivery
        route = delivery.routes.get(route_of(call)) or Route()
        if route.is_blocked or route.failures >= MOST_FAILURES:
            return None
        at = max(route.not_before, route.retry_at)
        if isinstance(call, Edit) and urgency is Urgency.LAGGING_TABLE:
            sent = delivery.sent[call.slot]
            unwatched = min(sent.refreshed + UNWATCHED_TABLE_EVERY, self._unwatched_until(call))
            # A tournament shows one table a second, which leaves most of the bot's limit for the hands.
            at = max(at, sent.next_refresh, unwatched, sent.refreshed + self.chat.table.venue.crowd)
        if isinstance(call, EditHand) and urgency is not Urgency.EMPTY_HAND:
            at = max(at, self.chat.on_page_until(call.screen.owner))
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
