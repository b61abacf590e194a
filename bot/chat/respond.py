"""Takes one input to its handler, and gives the chat's next state and the reply. It is a pure function."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bot.chat import page
from bot.chat.buttons import IN_A_HAND, Press, Verb
from bot.chat.delivery.outcomes import move_to
from bot.chat.delivery.pins import stop_pinning
from bot.chat.games import GAME_COMMANDS
from bot.chat.handlers import fingers, hands, help, language, link, lobby, moves, seats, solo
from bot.chat.handlers.context import Context
from bot.chat.ids import is_private
from bot.chat.inputs import (
    BotStatus,
    ChatMoved,
    Command,
    Input,
    Internal,
    MemberLeft,
    PersonChanged,
    PinAnnounced,
    Request,
    SettingsChanged,
    Tap,
    Wake,
    table_named,
)
from bot.chat.refusals import refusal_reply
from bot.chat.reply import Declined, EarlierGame, Reply, UnknownButton
from bot.chat.screens.table import silenced_note
from bot.chat.settings import adopt
from bot.chat.state import ChatState
from bot.table import intents
from bot.table.refusals import Refusal
from bot.table.state import Phase, copied
from bot.words.text import _, lines, speaking

COMMANDS: dict[str, Callable[[Context, Command], Reply]] = {
    **dict.fromkeys(GAME_COMMANDS, lobby.open_game),
    "start": help.start,
    "invite": link.invite,
    "daily": solo.daily,
    "help": help.show_help,
    "rules": help.show_rules,
    "moves": help.show_log,
    "score": help.show_score,
    "table": lobby.show_table,
    "hand": hands.my_hand,
    "join": seats.join,
    "leave": seats.leave,
    "pause": seats.pause,
    "resume": seats.resume,
    "remove": seats.ask_whom_to_remove,
    "end": seats.end,
    "language": language.ask_language,
}

_Handler = Callable[[Context, Tap, Press], Reply]


def _plain(handler: Callable[[Context, Tap], Reply]) -> _Handler:
    return lambda context, tap, press: handler(context, tap)


def _this_game(handler: _Handler) -> _Handler:
    def checked(context: Context, tap: Tap, press: Press) -> Reply:
        if press.stamp != context.table.lobby.stamp:
            raise EarlierGame
        return handler(context, tap, press)

    return checked


_TAPS: dict[Verb, _Handler] = {
    Verb.JOIN: _this_game(_plain(seats.join)),
    Verb.LEAVE: _this_game(_plain(seats.ask_to_leave)),
    Verb.REALLY_LEAVE: _this_game(_plain(seats.leave)),
    Verb.STAY: _this_game(_plain(seats.stay)),
    Verb.ADD_COMPUTER: _this_game(lobby.add_computer),
    Verb.REMOVE_COMPUTER: _this_game(lobby.remove_computer),
    Verb.LEVEL: _this_game(lobby.choose_level),
    Verb.HINTS: _this_game(lobby.choose_hints),
    Verb.MENU: _this_game(lobby.show_menu),
    Verb.PRESET: _this_game(lobby.choose_preset),
    Verb.SWITCH: _this_game(lobby.choose_switch),
    Verb.LENGTH: _this_game(lobby.choose_length),
    Verb.PRICE: _this_game(lobby.choose_price),
    Verb.REJOIN: _this_game(lobby.rejoin),
    Verb.PACE: _this_game(lobby.choose_pace),
    Verb.DEAL: _this_game(lobby.deal),
    Verb.PAUSE: _this_game(_plain(seats.pause)),
    Verb.RESUME: _this_game(_plain(seats.resume)),
    Verb.REMOVE: _this_game(seats.remove),
    Verb.LINK: _this_game(link.set_link),
    Verb.GAME: _this_game(link.choose_game),
    Verb.LANGUAGE: language.choose_language,
    Verb.NEXT_DEAL: lobby.next_deal,
    Verb.REMATCH: lobby.rematch,
    Verb.CHANGE: lobby.rematch,
    Verb.END: seats.ask_to_end,
    Verb.REALLY_END: seats.end_as_asked,
    Verb.SCORE: _plain(help.show_score),
    Verb.ROTATION: _this_game(lobby.choose_rotation),
    Verb.HAND: _plain(hands.my_hand),
    Verb.PEEK: _plain(hands.peek),
    Verb.RULES: _plain(help.show_rules),
    Verb.SOLO: solo.deal,
    Verb.REALLY_SOLO: _this_game(solo.deal),
    Verb.LEAVE_LESSON: _this_game(_plain(solo.leave_lesson)),
    Verb.MOVE: moves.move,
    Verb.SHORTCUT: moves.shortcut,
    Verb.MOVE_AHEAD: moves.move_ahead,
    Verb.AUTO_PASS: moves.set_auto_pass,
    Verb.PICK: moves.pick,
    Verb.FOLD: moves.fold,
    Verb.HINT: moves.hint,
    Verb.NOTHING: moves.nothing,
}
_ON_A_RESULT = {
    Verb.REJOIN,
    Verb.NEXT_DEAL,
    Verb.REMATCH,
    Verb.CHANGE,
    Verb.END,
    Verb.SCORE,
    Verb.JOIN,
    Verb.LEAVE,
    Verb.SOLO,
}
_ADMINS_HAVE_A_SAY = {
    Verb.REMOVE,
    Verb.LANGUAGE,
    Verb.END,
    Verb.REALLY_END,
    Verb.REMATCH,
    Verb.CHANGE,
    Verb.SETTINGS,
}


def admins_matter(request: Request) -> bool:
    """Whether the sender's rank in the group has to be looked up."""
    if isinstance(request, Tap):
        return request.press is not None and request.press.verb in _ADMINS_HAVE_A_SAY
    return request.name in ("end", "remove", "language", "settings", *GAME_COMMANDS)


def respond(
    before: ChatState,
    event: Input,
    now: float,
    entropy: bytes,
    bot: str,
    private_hands: bool = False,
    app_url: str = "",
) -> tuple[ChatState, Reply]:
    """The state given is left as it was."""
    chat = copied(before)
    if not isinstance(event, Internal) and event.update in chat.seen:
        return chat, Reply()
    context = Context(chat, now, entropy, bot, private_hands, app_url)
    reply = _handle(context, event)
    if not context.has_decided:
        context.submit(intents.Tick(is_background=isinstance(event, Wake)))
    if (closing := chat.hands_close_at) is not None and closing <= now:
        chat.close_hands()
    # What changed nothing needs no write, unless its reply is a message that must not come twice.
    says_more = not isinstance(event, Tap) and not table_named(event) and (reply.text or reply.page)
    if not isinstance(event, Internal) and (chat != before or says_more):
        chat.remember(event.update)
    return chat, reply


def _handle(context: Context, event: Input) -> Reply:
    chat = context.chat
    if isinstance(event, Command | SettingsChanged) and event.settings:
        adopt(chat, event.settings)
    match event:
        case Command() | Tap():
            with speaking(language.reply_language(chat, event)):
                return _request(context, event)
        case BotStatus():
            with speaking(chat.language or event.sender.language):
                return help.bot_status(context, event)
        case PersonChanged():
            if player := chat.players.get(event.person):
                player.chosen_language = event.language
            if event.is_forgotten:
                context.submit(intents.Forget(intents.NOBODY, event.person))
        case MemberLeft():
            with suppress(Refusal):
                context.submit(intents.Leave(intents.Person(event.member)))
        case ChatMoved():
            move_to(chat, event.new_chat, context.now)
        case PinAnnounced():  # and the line could not be deleted, so each deal would add another
            stop_pinning(chat.delivery, context.now)
        case Wake():
            chat.delivery.note_rung(event.due)
    return Reply()


def _request(context: Context, request: Request) -> Reply:
    chat, sender = context.chat, request.sender
    silenced = chat.is_silenced
    asked = player.hand if (player := chat.players.get(sender.id)) else None
    finger = fingers.finger_of(chat, request) if isinstance(request, Tap) else None
    if player:
        player.is_leaving = player.has_blocked = False
        page.note_request(player, request, context.now)
    try:
        reply = _tap(context, request) if isinstance(request, Tap) else _command(context, request)
    except (Refusal, Declined) as no:
        reply = Reply(refusal_reply(no, chat, sender.id, context.bot) if isinstance(no, Refusal) else str(no))
        if isinstance(no, Declined) and not no.is_stale:
            return reply
        sent = chat.delivery.sent_at(request.message) if isinstance(request, Tap) else None
        if no.is_stale and sent and (player or chat.delivery.resend_for_onlooker(context.now)):
            sent.digest = ""
    if not context.has_decided:
        with suppress(Refusal):
            context.submit(intents.Attend(sender.person))
    chat.delivery.try_again(context.now)
    language.note_language(chat, sender)
    if chat.table.link and sender.id in chat.players:
        chat.players[sender.id].topic = request.place.topic
    if finger and sender.id in chat.players:
        chat.players[sender.id].finger = finger
    may_open_hand = isinstance(request, Tap) or request.name in (*GAME_COMMANDS, "join", "daily")
    if may_open_hand and sender.id in chat.players and chat.players[sender.id].hand in (asked, None):
        hands.keep_hand_near(context, request)
    if isinstance(request, Tap):
        _mind_stray(context, request)
        if silenced:
            return replace(reply, if_silenced=lines(silenced_note(), reply.without_hand or reply.text))
    return reply


def _command(context: Context, command: Command) -> Reply:
    if not is_private(command.chat) and command.chat != context.chat.table_id.chat:
        move_to(context.chat, command.chat, context.now)
    return COMMANDS[command.name](context, command)


def _tap(context: Context, tap: Tap) -> Reply:
    chat, press = context.chat, tap.press
    if not press or press.verb not in _TAPS:
        raise UnknownButton
    at_the_table = tap.chat == chat.id and tap.topic in (None, chat.table_id.topic)
    if chat.table.link:
        if tap.sender.id not in chat.players:
            raise Declined(_("You have no seat at this table."))
        at_the_table = tap.chat == tap.sender.id
    in_own_hand = tap.chat == tap.sender.id and press.verb in (
        *IN_A_HAND,
        Verb.RESUME,
        Verb.HAND,
        Verb.REALLY_LEAVE,
        Verb.STAY,
    )
    if tap.chat == chat.table_id.chat != chat.id:
        raise Declined(_("This group has become a supergroup. Tap My hand on the new table."))
    if not at_the_table and not in_own_hand:
        raise UnknownButton
    return _TAPS[press.verb](context, tap, press)


def _mind_stray(context: Context, tap: Tap) -> None:
    """A message that we do not know of was doubled by a crash, or outlived its deletion."""
    table, delivery = context.table, context.chat.delivery
    if not tap.press or delivery.sent_at(tap.message):
        return
    if tap.press.verb in IN_A_HAND:
        # Its owner is looking here, so the hand that we know of may be out of their sight.
        if table.seat_of(tap.sender.id) and table.phase is Phase.PLAYING:
            hands.open_hand(context, tap)
    elif tap.press.verb not in _ON_A_RESULT or (
        table.phase is Phase.LOBBY and tap.press.stamp == table.lobby.stamp
    ):
        delivery.throw_away(tap.message)
