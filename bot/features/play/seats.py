"""Joining, leaving, pausing, removing a player and ending a game."""

from bot.app.app import App
from bot.app.context import Context
from bot.app.declarations import Where, Who, on_button, on_command
from bot.app.requests import at_table, respond
from bot.app.which_table import sits_there
from bot.chat.buttons import FROM_LIST, Verb
from bot.chat.inputs import Command, Request, Tap, tap_id
from bot.chat.reply import Declined, Reply, UnknownButton, try_again_shortly
from bot.chat.screen import PublicScreen, button_rows, command_text
from bot.chat.screens.question import (
    agreement_question,
    answer_button,
    asker_of,
    leave_question,
    question_screen,
)
from bot.chat.screens.table import action_buttons
from bot.table.absence import PausePlay, ResumePlay
from bot.table.actions import Act, Cost, cost_of_ending, cost_of_leaving
from bot.table.agreement import AgreeToEnd, have_a_say
from bot.table.events import Seated
from bot.table.hosting import End, Remove, people_called, require_right_to_end, require_right_to_remove
from bot.table.ids import TableId
from bot.table.intents import Person
from bot.table.names import tidy
from bot.table.refusals import Code, Refusal
from bot.table.seats import Join, Leave, require_seat
from bot.table.state import Seat, Table
from bot.text import N_, _, bold, lines
from bot.words.names import written
from bot.words.questions import loss_of
from bot.words.refusals import refusal_text
from bot.words.table import after_leaving

LONGEST_ON_A_BUTTON = 24


@on_command(
    "join",
    N_("Take a seat, now or at the next deal"),
    order=50,
    where=Where.GROUPS,
    elsewhere=N_("Send that in a group."),
    stores_name=True,
)
@on_button(Verb.JOIN, FROM_LIST, on_result=True, stores_name=True)
@on_button(Verb.JOIN, this_game=True, on_result=True, stores_name=True)
@at_table
def join(context: Context, request: Request) -> Reply:
    match context.submit(Join(request.sender.person, tap_id(request))):
        case [Seated(is_back=True), *_]:
            return Reply(_("Welcome back. The seat is yours again."))
        case [Seated(), *_]:
            return Reply(_("You have a seat."))
    try:
        require_seat(context.table, request.sender.id)
    except Refusal as not_yet:
        return Reply(
            refusal_text(not_yet, context.table, request.sender.id), alert=not_yet.code is Code.WAITING
        )
    return Reply(_("You already have a seat."))


@on_command(
    "leave",
    N_("Give up my seat"),
    order=51,
    could_mean=sits_there,
    is_grave=True,
    which_table=N_("Leave which table?"),
    table_label=N_("Leave {table}"),
)
@on_button(Verb.LEAVE, this_game=True, on_result=True)
@at_table
def ask_to_leave(context: Context, request: Request) -> Reply:
    person = request.sender.id
    if not (asked := leave_question(context.chat, person)):
        return _leave(context, request)
    by_command = _("To leave this match, send {command}.").format(
        command=command_text("leave", request.chat, context.bot)
    )
    if isinstance(request, Command) or not (context.table.in_match and context.table.seat_of(person)):
        return Reply(page=asked, is_personal=True, if_unsent=by_command)
    # It takes the hand's place, so that a double tap cannot land on a move.
    context.chat.players[person].is_leaving = True
    context.open_hand(request)
    return Reply(without_hand=by_command)


@on_button(Verb.STAY, is_answer=True, in_private=True)
@at_table
def stay(context: Context, tap: Tap) -> Reply:
    if not context.table.venue.takes_friends:
        context.back_to_game(tap)
    return Reply(_("Nothing has changed."))


@on_button(Verb.REALLY_LEAVE, is_answer=True, in_private=True, is_final=True)
@at_table
def leave(context: Context, tap: Tap) -> Reply:
    return _leave(context, tap)


def _leave(context: Context, request: Request) -> Reply:
    cost = cost_of_leaving(context.table, request.sender.id)
    context.submit(Leave(request.sender.person))
    told = after_leaving(context.table, cost) * context.table.in_match
    return Reply(lines(_("You have left the table."), told))


@on_button(Verb.KEEP, this_game=True, in_private=True)
@at_table
def keep_game(context: Context, tap: Tap) -> Reply:
    """Any tap of a player's would do as much."""
    require_seat(context.table, tap.sender.id)
    return Reply(_("The game is kept."))


@on_command("pause", N_("Pause the game"), order=52, could_mean=sits_there)
@on_button(Verb.PAUSE, this_game=True)
@at_table
def pause(context: Context, request: Request) -> Reply:
    context.submit(PausePlay(request.sender.person))
    return Reply(_("Paused. Any player can resume."))


@on_command("resume", N_("Go on with a paused game"), order=53, where=Where.GROUPS, could_mean=sits_there)
@on_button(Verb.RESUME, this_game=True, in_private=True)
@at_table
def resume(context: Context, request: Request) -> Reply:
    context.submit(ResumePlay(request.sender.person))
    return Reply(_("The game goes on."))


@on_command(
    "end",
    N_("End the game"),
    order=55,
    could_mean=sits_there,
    who=Who.BY_RANK,
    is_grave=True,
    which_table=N_("End which game?"),
    table_label=N_("End {table}"),
)
@on_button(Verb.END, on_result=True, who=Who.BY_RANK)
@at_table
def ask_to_end(context: Context, request: Request) -> Reply:
    table, person = context.table, request.sender.person
    if isinstance(request, Tap) and request.press.version != table.version:
        raise Refusal(Code.MOVED_ON)
    may_agree = any(seat.id == person.id for seat in have_a_say(table))
    try:
        require_right_to_end(table, person, context.now)
    except Refusal:
        if not may_agree:
            raise
        return Reply(page=agreement_question(context.chat), is_personal=True)
    if not (cost := cost_of_ending(table, person.id)):
        return _end(context, request, person)
    by_command = _("To end the match, send {command}.").format(
        command=command_text("end", request.chat, context.bot)
    )
    asked = question_screen(context.chat, person.id, Act.END_GAME, cost, Verb.REALLY_END)
    instead = action_buttons(context.chat, Act.AGREE_TO_END) * may_agree
    page = PublicScreen(asked.text, [*asked.rows, *button_rows(*instead)])
    return Reply(page=page, is_personal=True, if_unsent=by_command)


@on_button(Verb.PROPOSE_END, this_game=True, on_result=True, in_private=True)
@at_table
def propose_end(context: Context, tap: Tap) -> Reply:
    if all(seat.id != tap.sender.id for seat in have_a_say(context.table)):
        raise Refusal(Code.HAS_NO_SAY)
    return Reply(page=agreement_question(context.chat), if_unsent=try_again_shortly())


@on_button(Verb.AGREE, this_game=True, in_private=True)
@at_table
def agree_to_end(context: Context, tap: Tap) -> Reply:
    deals, _slash, agrees = tap.press.detail.partition("/")
    if not deals.isdigit():
        raise UnknownButton
    context.submit(AgreeToEnd(tap.sender.person, int(deals), bool(agrees)))
    if not agrees:
        return Reply(_("The pool goes on."))
    return Reply(_("I will ask the others. Play goes on meanwhile.") * context.table.in_match)


@on_button(Verb.REALLY_END, is_answer=True, in_private=True, who=Who.BY_RANK)
def end(app: App, tap: Tap, table: TableId) -> None:
    app.note_chat(tap.sender.id, table.chat)  # the result names them, although they may have no seat
    respond(app, tap, table, lambda context: _end(context, tap, _answering(tap)))


def _end(context: Context, request: Request, by: Person) -> Reply:
    """The table says who ended it, but perhaps not in the chat that the request came from."""
    is_told_here = context.chat.recipient(request.sender.id).place.chat == request.chat
    context.submit(End(by))
    return Reply("" if is_told_here else _("You have ended the game."))


def _answering(tap: Tap) -> Person:
    """A tap always names its sender, but an admin who asked anonymously stays so."""
    is_anonymous = tap.sender.is_admin and not asker_of(tap.press)
    return Person(0, is_admin=True) if is_anonymous else tap.sender.person


@on_command("remove", N_("Remove a player (host or admin)"), order=54, could_mean=sits_there, who=Who.BY_RANK)
@at_table
def ask_whom_to_remove(context: Context, command: Command) -> Reply:
    chat, table, person = context.chat, context.table, command.sender.id
    require_right_to_remove(table, command.sender.person)
    if not (others := [seat for seat in table.people if seat.id != person]):
        raise Declined(_("Nobody else is at the table."))
    if len(meant := [seat for seat in people_called(table, command.argument) if seat in others]) == 1:
        whom, name = str(meant[0].id), _told_apart(meant[0])
        asked = question_screen(chat, person, Act.REMOVE, Cost.BARS_THEM, Verb.REMOVE, whom, name)
        return Reply(
            page=PublicScreen(lines(asked.text, _ends_game(table, meant)), asked.rows), is_personal=True
        )
    buttons = [
        answer_button(
            chat, person, _("Drop {name}").format(name=_told_apart(seat)), Verb.REMOVE, str(seat.id), "danger"
        )
        for seat in others
    ]
    text = lines(
        bold(_("Who should leave the table?")), loss_of(table, Cost.BARS_THEM), _ends_game(table, others)
    )
    nobody = answer_button(chat, person, _("Keep playing"), Verb.STAY, style="primary")
    return Reply(page=PublicScreen(text, [*button_rows(*buttons), [nobody]]), is_personal=True)


def _ends_game(table: Table, choices: list[Seat]) -> str:
    """A warning, if one of these is the last person playing."""
    playing = [seat for seat in table.seats if seat.is_taken]
    text = _("{name} is the last player, so without them the game ends.")
    return text.format(name=written(playing[0].name)) if len(playing) == 1 and playing[0] in choices else ""


@on_button(Verb.REMOVE, is_answer=True, in_private=True, who=Who.BY_RANK)
@at_table
def remove(context: Context, tap: Tap) -> None:
    if not (whom := tap.press.detail.partition(" ")[0]).isdigit():
        raise UnknownButton
    context.submit(Remove(_answering(tap), int(whom)))


def _told_apart(seat: Seat) -> str:
    """More of a name than the table has room for, with the number that the table has given it."""
    number = seat.name.rpartition(" ")[2]
    is_numbered = seat.full_name and number.isdigit() and not seat.full_name.endswith(number)
    name = tidy(seat.full_name or seat.name, LONGEST_ON_A_BUTTON)
    return written(f"{name} {number}" if is_numbered else name)
