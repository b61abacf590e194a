"""Handles joining, leaving, pausing, removing a player and ending a game."""

from bot.chat.buttons import Press, Verb
from bot.chat.handlers.context import Context, tap_id
from bot.chat.handlers.hands import open_hand
from bot.chat.inputs import Command, Request, Tap
from bot.chat.reply import Reply, UnknownButton
from bot.chat.screen import Button, PublicScreen, button, button_rows
from bot.chat.screens.help import command_text
from bot.table import intents
from bot.table.events import Seated
from bot.table.hosting import people_called, require_right_to_end, require_right_to_remove
from bot.table.names import tidy
from bot.table.refusals import Code, Refusal
from bot.table.seats import require_seat
from bot.table.state import Seat
from bot.words.daily import cost_of_giving_up
from bot.words.names import written
from bot.words.refusals import refusal_text
from bot.words.table import after_leaving, end_question
from bot.words.text import _, lines

LONGEST_ON_A_BUTTON = 24


def join(context: Context, request: Request) -> Reply:
    match context.submit(intents.Join(request.sender.person, tap_id(request))):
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


def ask_to_leave(context: Context, tap: Tap) -> Reply:
    """In a match the Leave button asks first. The command does not, since no slip can type it."""
    if not (context.table.in_match and context.table.seat_of(tap.sender.id)):
        return leave(context, tap)
    context.chat.players[tap.sender.id].is_leaving = True
    open_hand(context, tap)
    command = command_text("leave", tap.chat, context.bot)
    return Reply(without_hand=_("To leave this match, send {command}.").format(command=command))


def stay(context: Context, tap: Tap) -> Reply:
    require_seat(context.table, tap.sender.id)
    return Reply(_("You keep your seat."))


def leave(context: Context, request: Request) -> Reply:
    seat, told = context.table.seat_of(request.sender.id), _if_daily(context)
    context.submit(intents.Leave(request.sender.person))
    told = after_leaving(context.table, seat) if seat and context.table.in_match else told
    return Reply(lines(_("You have left the table."), told))


def pause(context: Context, request: Request) -> Reply:
    context.submit(intents.Pause(request.sender.person))
    return Reply(_("Paused. Any player can resume."))


def resume(context: Context, request: Request) -> Reply:
    context.submit(intents.Resume(request.sender.person))
    return Reply(_("The game goes on."))


def ask_to_end(context: Context, tap: Tap, press: Press) -> Reply:
    if press.stamp != context.table.counter:
        raise Refusal(Code.MOVED_ON)
    require_right_to_end(context.table, tap.sender.person, context.now)
    confirm = Button(
        _("End the match"), str(Press(press.table, Verb.REALLY_END, press.stamp)), style="danger"
    )
    by_command = _("To end the match, send {command}.").format(
        command=command_text("end", tap.chat, context.bot)
    )
    return Reply(page=PublicScreen(end_question(), [[confirm]]), if_unsent=by_command)


def end_as_asked(context: Context, tap: Tap, press: Press) -> Reply:
    context.submit(intents.End(tap.sender.person, press.stamp))
    return Reply()


def end(context: Context, command: Command) -> Reply:
    told = _if_daily(context)
    context.submit(intents.End(command.sender.person))
    return Reply(told)


def _if_daily(context: Context) -> str:
    table = context.table
    return cost_of_giving_up(table.daily) if table.daily and table.in_match else ""


def ask_whom_to_remove(context: Context, command: Command) -> Reply:
    table = context.table
    require_right_to_remove(table, command.sender.person)
    if len(meant := people_called(table, command.argument)) == 1:
        context.submit(intents.Remove(command.sender.person, meant[0].id))
        return Reply()
    buttons = [
        button(context.chat, _("Drop {name}").format(name=_told_apart(seat)), Verb.REMOVE, seat.id)
        for seat in table.people
    ]
    return Reply(page=PublicScreen(_("Who should leave the table?"), button_rows(*buttons)))


def remove(context: Context, tap: Tap, press: Press) -> Reply:
    if not press.detail.isdigit():
        raise UnknownButton
    context.submit(intents.Remove(tap.sender.person, int(press.detail)))
    return Reply()


def _told_apart(seat: Seat) -> str:
    """More of a name than the table has room for, with the number that the table has given it."""
    number = seat.name.rpartition(" ")[2]
    is_numbered = seat.full_name and number.isdigit() and not seat.full_name.endswith(number)
    name = tidy(seat.full_name or seat.name, LONGEST_ON_A_BUTTON)
    return written(f"{name} {number}" if is_numbered else name)
