"""Handles joining, leaving, pausing, removing a player and ending a game."""

from bot.chat.buttons import Press, Verb
from bot.chat.handlers.context import Context, tap_id
from bot.chat.inputs import Command, Request, Tap
from bot.chat.names import label
from bot.chat.reply import Reply, UnknownButton
from bot.chat.screen import PublicScreen, button, button_rows
from bot.chat.words import _
from bot.table import intents
from bot.table.events import Seated
from bot.table.hosting import require_right_to_remove
from bot.table.names import tidy


def join(context: Context, request: Request) -> Reply:
    match context.submit(intents.Join(request.sender.person, tap_id(request))):
        case [Seated(is_back=True), *_]:
            return Reply(_("Welcome back. The seat is yours again."))
        case [Seated(), *_]:
            return Reply(_("You have a seat."))
    if context.table.is_joining(request.sender.id):
        return Reply(_("You get a seat at the next deal."))
    return Reply(_("You already have a seat."))


def leave(context: Context, request: Request) -> Reply:
    had_seat = context.table.seat_of(request.sender.id)
    context.submit(intents.Leave(request.sender.person))
    if had_seat and context.table.in_match:
        return Reply(_("A computer plays your seat now. Join takes it back."))
    return Reply(_("You have left the table."))


def pause(context: Context, request: Request) -> Reply:
    context.submit(intents.Pause(request.sender.person))
    return Reply(_("Paused. Any player can resume."))


def resume(context: Context, request: Request) -> Reply:
    context.submit(intents.Resume(request.sender.person))
    return Reply(_("The game goes on."))


def end(context: Context, command: Command) -> Reply:
    context.submit(intents.End(command.sender.person))
    return Reply()


def ask_whom_to_remove(context: Context, command: Command) -> Reply:
    table = context.table
    require_right_to_remove(table, command.sender.person)
    for seat in table.people:
        if command.argument and seat.name.casefold() == tidy(command.argument).casefold():
            return _remove(context, command, seat.id)
    buttons = [
        button(context.chat, _("Drop {name}").format(name=label(seat)), Verb.REMOVE, seat.id)
        for seat in table.people
    ]
    return Reply(page=PublicScreen(_("Who should leave the table?"), button_rows(*buttons)))


def remove(context: Context, tap: Tap, press: Press) -> Reply:
    if not press.detail.isdigit():
        raise UnknownButton
    return _remove(context, tap, int(press.detail))


def _remove(context: Context, request: Request, person: int) -> Reply:
    names = {seat.id: label(seat) for seat in context.table.people}
    context.submit(intents.Remove(request.sender.person, person))
    return Reply(_("{name} has been removed from the table.").format(name=names[person]))
