"""The one way in which a table changes: a pure function of table, input, time and random bytes."""

from collections.abc import Callable

from bot.chat.actions import absence, chat, forgetting, hands, hosting, language, lobby, match, moves, seats
from bot.chat.actions.moment import Moment, NotOurs, Refusal, Reply, Stale
from bot.chat.buttons import IN_A_HAND, Press, Verb, linked_table
from bot.chat.games import GAME_COMMANDS
from bot.chat.ids import TableId, is_private
from bot.chat.inputs import (
    BotStatus,
    ChatMoved,
    Command,
    Input,
    MemberLeft,
    PersonChanged,
    Prompt,
    Request,
    Tap,
    Wake,
)
from bot.chat.screens.help import help_page, rules_page
from bot.chat.screens.table import silenced_note
from bot.chat.words import _, lines, speaking
from bot.table.state import Phase, Table
from engine import GAMES

UPDATES_REMEMBERED = 64


def _help(moment: Moment, command: Command) -> Reply:
    return Reply(page=help_page(command.chat, moment.bot))


def _start(moment: Moment, command: Command) -> Reply:
    if table_named(command):
        return hands.follow_link(moment, command)
    # The add-to-group link sends a /start of its own, and the greeting has answered that.
    return Reply() if command.argument and not is_private(command.chat) else _help(moment, command)


def _rules(moment: Moment, request: Request) -> Reply:
    named = GAME_COMMANDS.get(request.argument.casefold()) if isinstance(request, Command) else None
    return Reply(page=rules_page(moment.table, GAMES[named.game] if named else moment.table.game))


COMMANDS: dict[str, Callable[[Moment, Command], Reply]] = {
    **dict.fromkeys(GAME_COMMANDS, lobby.open_game),
    "start": _start,
    "help": _help,
    "rules": _rules,
    "table": lobby.show_table,
    "hand": hands.my_hand,
    "join": seats.join,
    "leave": seats.leave,
    "pause": absence.pause,
    "resume": absence.resume,
    "remove": hosting.ask_whom_to_remove,
    "end": hosting.end,
    "language": language.ask_language,
}

_Action = Callable[[Moment, Tap, Press], Reply]


def _plain(action: Callable[[Moment, Tap], Reply]) -> _Action:
    return lambda moment, tap, press: action(moment, tap)


def _this_sitting(action: _Action) -> _Action:
    def checked(moment: Moment, tap: Tap, press: Press) -> Reply:
        if press.stamp != moment.table.sitting:
            raise Stale(_("That button is from an earlier game."))
        return action(moment, tap, press)

    return checked


_TAPS: dict[Verb, _Action] = {
    Verb.JOIN: _this_sitting(_plain(seats.join)),
    Verb.LEAVE: _this_sitting(_plain(seats.leave)),
    Verb.ADD_COMPUTER: _this_sitting(lobby.add_computer),
    Verb.REMOVE_COMPUTER: _this_sitting(lobby.remove_computer),
    Verb.LEVEL: _this_sitting(lobby.choose_level),
    Verb.HINTS: _this_sitting(lobby.choose_hints),
    Verb.MENU: _this_sitting(lobby.show_menu),
    Verb.PRESET: _this_sitting(lobby.choose_preset),
    Verb.SWITCH: _this_sitting(lobby.choose_switch),
    Verb.PACE: _this_sitting(lobby.choose_pace),
    Verb.DEAL: _this_sitting(lobby.deal),
    Verb.PAUSE: _this_sitting(_plain(absence.pause)),
    Verb.RESUME: _this_sitting(_plain(absence.resume)),
    Verb.REMOVE: _this_sitting(hosting.remove),
    Verb.LANGUAGE: language.choose_language,
    Verb.NEXT_DEAL: lobby.next_deal,
    Verb.REMATCH: lobby.rematch,
    Verb.HAND: _plain(hands.my_hand),
    Verb.PEEK: _plain(hands.peek),
    Verb.RULES: _plain(_rules),
    Verb.MOVE: moves.move,
    Verb.SHORTCUT: moves.shortcut,
    Verb.MOVE_AHEAD: moves.move_ahead,
    Verb.PICK: moves.pick,
    Verb.FOLD: moves.fold,
    Verb.HINT: moves.hint,
}
_ON_A_RESULT = {Verb.NEXT_DEAL, Verb.REMATCH, Verb.JOIN, Verb.LEAVE}


def table_named(event: Input) -> TableId | None:
    """The table that a button or a link names. Other inputs are for the chat that they come from."""
    if isinstance(event, Tap) and event.press:
        return event.press.table
    if isinstance(event, Command) and event.name == "start" and is_private(event.chat):
        return linked_table(event.argument)
    return None


def decide(
    table: Table, event: Input, now: float, entropy: bytes, bot: str, private_hands: bool = False
) -> tuple[Table, Reply]:
    """The next table, and the reply. The table given is left as it was."""
    if not isinstance(event, Prompt) and event.update in table.seen:
        return table.copy(), Reply()
    moment = Moment(table.copy(), now, entropy, bot, private_hands, isinstance(event, Wake))
    after, reply = moment.table, Reply()
    match event:
        case Command() | Tap():
            with speaking(language.reply_language(after, event)):
                reply = _request(moment, event)
        case BotStatus():
            with speaking(after.language or event.sender.language):
                reply = chat.bot_status(moment, event)
        case PersonChanged():
            language.note_choice(after, event.person, event.language)
            if event.is_forgotten:
                forgetting.forget(moment, event.person)
        case MemberLeft():
            seats.unseat(moment, event.member)
        case ChatMoved():
            chat.move_to(after, event.new_chat, now)
        case Wake() if after.delivery.alarm == event.due:
            after.delivery.alarm = None
    absence.settle(moment)
    if after.counter != table.counter:
        match.notice_new_cards(after)
    # What changed nothing needs no write, unless its reply is a message that must not come twice.
    says_more = not isinstance(event, Tap) and not table_named(event) and (reply.text or reply.page)
    if not isinstance(event, Prompt) and (after != table or says_more):
        after.seen = [*after.seen, event.update][-UPDATES_REMEMBERED:]
    return after, reply


def _request(moment: Moment, request: Request) -> Reply:
    table = moment.table
    silenced = table.is_silenced
    wish = seat.hand if (seat := table.seat_of(request.sender.id)) else None
    try:
        reply = _tap(moment, request) if isinstance(request, Tap) else _command(moment, request)
    except Stale as stale:
        reply = Reply(str(stale))
        if isinstance(request, Tap) and (shown := table.delivery.showing(request.message)):
            shown.digest = ""
    except Refusal as refusal:
        return Reply(str(refusal))
    table.delivery.try_again(moment.now)
    language.note_language(table, request.sender)
    if seat := table.seat_of(request.sender.id):
        absence.mark_present(moment, seat)
        if seat.hand is wish and (isinstance(request, Tap) or request.name in (*GAME_COMMANDS, "join")):
            hands.keep_hand_near(moment, seat, request)
    if isinstance(request, Tap):
        _mind_stray(moment, request)
        if silenced:
            return Reply(lines(silenced_note(), reply.without_hand or reply.text), alert=True)
    return reply


def _command(moment: Moment, command: Command) -> Reply:
    if not table_named(command) and command.chat != moment.table.id.chat:
        chat.move_to(moment.table, command.chat, moment.now)
    return COMMANDS[command.name](moment, command)


def _tap(moment: Moment, tap: Tap) -> Reply:
    table, press = moment.table, tap.press
    if not press:
        raise NotOurs
    at_the_table = tap.chat == table.chat and tap.topic in (None, table.id.topic)
    in_own_hand = tap.chat == tap.sender.id and press.verb in (*IN_A_HAND, Verb.RESUME)
    if tap.chat == table.id.chat != table.chat:
        raise Refusal(_("This group has become a supergroup. Tap My hand on the new table."))
    if not at_the_table and not in_own_hand:
        raise NotOurs
    return _TAPS[press.verb](moment, tap, press)


def _mind_stray(moment: Moment, tap: Tap) -> None:
    """A message that the table does not know of was doubled by a crash, or outlived its deletion."""
    table = moment.table
    if not tap.press or table.delivery.showing(tap.message):
        return
    if tap.press.verb in IN_A_HAND:
        # Its owner is looking here, so the hand that we know of may be out of their sight.
        if (seat := table.seat_of(tap.sender.id)) and table.phase is Phase.PLAYING:
            hands.open_hand(moment, seat, tap)
    elif tap.press.verb not in _ON_A_RESULT or (
        table.phase is Phase.LOBBY and tap.press.stamp == table.sitting
    ):
        table.delivery.throw_away(tap.message)
