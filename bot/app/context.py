"""What a handler that changes a table is given, and the steps that several features share."""

from bot.app.access import limited_until
from bot.app.app import App
from bot.app.declarations import other_play
from bot.app.stored import StoredTable
from bot.app.subscribers import publish
from bot.chat.changes import follow
from bot.chat.chat import Chat
from bot.chat.inputs import Request, Tap
from bot.chat.messages import TABLE, announcement_slot, hand_slot
from bot.chat.reply import Reply, try_again_shortly
from bot.chat.screens.table import table_from_afar
from bot.chat.state import ReplyToken
from bot.games import WORDS
from bot.games.words import AnyWords
from bot.table.decide import decide
from bot.table.events import Dealt, Event, LobbyOpened
from bot.table.ids import is_private
from bot.table.intents import Attend, Intent
from bot.table.refusals import Code, Refusal
from bot.table.state import Phase, Table
from bot.text import _


def apply_intent(
    stored: StoredTable, intent: Intent, now: float, entropy: bytes, app: App | None = None
) -> list[Event]:
    """Have the table decide, and bring every other part up to date; or raise `Refusal` and change nothing.

    `app` is for the monthly limit, which is looked up only if the intent would open a lobby or deal.
    """
    before, chat = stored.table, Chat(stored)
    recipients = chat.copied_to
    table, events = decide(before, intent, now, entropy)
    starts_play = any(isinstance(event, LobbyOpened | Dealt) for event in events)
    if app and starts_play and (until := limited_until(app, now, stored.id.chat, chat.id)):
        table, events = decide(before, intent, now, entropy, until)
    stored.table = table
    stored.page.follow(stored.table, events, entropy)
    follow(chat, before, recipients, events, now)
    speakers = stored.languages.people
    stored.languages.people = {person: each for person, each in speakers.items() if table.has_person(person)}
    publish(stored, before, events, now)
    return events


class Context:
    """A stored table that a handler may change, with the time and random bytes.

    The handler may be run again if somebody else writes first, so it must call no port.
    """

    def __init__(self, app: App, stored: StoredTable, now: float, entropy: bytes) -> None:
        self.stored, self.chat, self.now, self._entropy = stored, Chat(stored), now, entropy
        self.bot, self.private_hands, self.app_url = app.bot, app.private_hands, app.app_url
        self.allowed_chats = app.allowed_chats
        self._app = app
        self.has_decided = False
        """The table has accepted an intent, and so has also done all that was due."""

    @property
    def table(self) -> Table:
        return self.chat.table

    @property
    def words(self) -> AnyWords:
        return WORDS[self.table.game.name]

    def submit(self, intent: Intent) -> list[Event]:
        """Have the table decide, after which `table` is the new one; or raise `Refusal`."""
        events = apply_intent(self.stored, intent, self.now, self._entropy, self._app)
        self.has_decided = True
        return events

    def other_play(self) -> str:
        """What the chat has on besides this table, in words."""
        return other_play(self._app, self.stored.id.chat, self.chat.id)

    def show_table(self, request: Request) -> Reply:
        chat = self.chat
        if is_far := is_private(request.chat) and not chat.is_private:
            self.submit(Attend(request.sender.person))  # first, as it may end a pause or a turn
        if chat.table.phase is Phase.IDLE:
            raise Refusal(Code.NO_GAME)
        if chat.has_copies:
            return self._show_own_copy(request)
        if is_far:
            return Reply(page=table_from_afar(chat, self.bot))
        if request.sender.id in chat.players:
            chat.state.thread = request.thread
        elif request.thread not in (0, chat.state.thread):
            return Reply(_("The table is in another thread of this group."))
        elif not chat.delivery.resend_for_onlooker(self.now):
            return Reply(try_again_shortly())
        chat.state.generation += 1
        if chat.live_result:
            chat.live_result.generation += 1
        return Reply()

    def back_to_game(self, request: Request) -> Reply:
        """In the private chat, bring the table and the sender's hand to the bottom."""
        if self.table.phase is Phase.PLAYING and self.table.seat_of(request.sender.id):
            self.open_hand(request)
        return self.show_table(request)

    def open_hand(self, request: Request) -> None:
        """Ask for a new hand for the sender, in the chat that the request came from."""
        if token := self.reply_token(request):
            self.chat.ask_for_hand(request.sender.id, self._goes_private(request), token)

    def keep_hand_near(self, request: Request) -> None:
        """Any tap is a chance to open a hand that is missing, or that later messages have left behind."""
        chat, table, player = self.chat, self.table, self.chat.players[request.sender.id]
        asked, is_open = player.hand, chat.delivery.open_at(hand_slot(request.sender.id)) is not None
        comes_by_itself = chat.is_private or (table.is_slow and is_private(request.chat))
        if not table.is_on or (comes_by_itself and table.phase is not Phase.PLAYING):
            return
        if not asked or not is_open:
            self.open_hand(request)
        elif asked.in_private == self._goes_private(request):
            if chat.is_left_behind(request.sender.id) and not player.picked:
                self.open_hand(request)
            else:
                # Should the next edit be refused, this opens another.
                asked.token = self.reply_token(request)

    def _goes_private(self, request: Request) -> bool:
        return self.private_hands or self.table.venue.has_copies or is_private(request.chat)

    def reply_token(self, request: Request) -> ReplyToken | None:
        now = self.now
        if self._goes_private(request):
            return ReplyToken(now, topic=request.place.topic if is_private(request.chat) else 0)
        if isinstance(request, Tap):
            return ReplyToken(now, tap=request.id)
        return ReplyToken(now, command=request.ephemeral_id) if request.ephemeral_id else None

    def _show_own_copy(self, request: Request) -> Reply:
        """The other people's chats stay as they are."""
        chat, person = self.chat, request.sender.id
        screen = announcement_slot(chat.live_result.version) if chat.live_result else TABLE
        chat.delivery.post_again(chat.recipient(person).slot(screen))
        if chat.table.phase is Phase.PLAYING and chat.table.seat_of(person):
            self.open_hand(request)
        return Reply("" if is_private(request.chat) else _("Your table is in your private chat with me."))
