"""What the host and the group's admins may do."""

from bot.chat.actions.moment import Moment, NotOurs, Refusal, Reply, Stale
from bot.chat.actions.results import break_off
from bot.chat.actions.seats import clear_table, unseat
from bot.chat.buttons import Press, Verb
from bot.chat.inputs import Command, Input, Sender, Tap
from bot.chat.names import tidy, written
from bot.chat.screens.screen import PublicScreen, button, button_rows
from bot.chat.words import _, dotted, lines, signed
from bot.table import clock
from bot.table.state import Seat, Table


def admins_matter(event: Input) -> bool:
    """Whether the sender's rank in the group has to be looked up."""
    if isinstance(event, Tap):
        return event.press is not None and event.press.verb is Verb.REMOVE
    return isinstance(event, Command) and event.name in ("end", "remove")


def _in_charge(table: Table, sender: Sender) -> bool:
    return sender.is_admin or not table.host or table.host.id == sender.id


def _is_deserted(table: Table, now: float) -> bool:
    if table.pause and (table.pause.deserted or now - table.pause.since >= clock.DESERTED_AFTER):
        return True
    return now - table.active >= clock.DESERTED_AFTER


def end(moment: Moment, command: Command) -> Reply:
    table, sender = moment.table, command.sender
    if not table.is_on:
        raise moment.no_game()
    if table.host and not _in_charge(table, sender) and not _is_deserted(table, moment.now):
        text = _("Only {host} or a group admin can end this game. {leave} gives up your own seat.")
        raise Refusal(text.format(host=table.host.label, leave=moment.command("leave")))
    scored = any(seat.points for seat in table.seats)
    totals = dotted(*(f"{seat.label} {signed(seat.points)}" for seat in table.seats)) if scored else ""
    break_off(moment)
    clear_table(moment)
    moment.announce(lambda: lines(_("{name} ended the game.").format(name=_called(sender)), totals))
    return Reply()


def _called(sender: Sender) -> str:
    if sender.id:
        return written(tidy(sender.name))
    return _("An admin") if sender.is_admin else _("Somebody")


def _may_remove(moment: Moment, sender: Sender) -> None:
    table = moment.table
    if not table.is_on:
        raise moment.no_game()
    if table.host and not _in_charge(table, sender):
        raise Refusal(_("Only {host} or a group admin can remove a player.").format(host=table.host.label))


def ask_whom_to_remove(moment: Moment, command: Command) -> Reply:
    _may_remove(moment, command.sender)
    table = moment.table
    people = [seat for seat in (*table.seats, *table.joining) if seat.is_taken]
    for seat in people:
        if command.argument and seat.name.casefold() == tidy(command.argument).casefold():
            return _remove(moment, seat)
    buttons = [
        button(table, _("Drop {name}").format(name=seat.label), Verb.REMOVE, seat.id) for seat in people
    ]
    return Reply(page=PublicScreen(_("Who should leave the table?"), button_rows(*buttons)))


def remove(moment: Moment, tap: Tap, press: Press) -> Reply:
    _may_remove(moment, tap.sender)
    if not press.detail.isdigit():
        raise NotOurs
    for seat in (*moment.table.seats, *moment.table.joining):
        if seat.is_taken and seat.id == int(press.detail):
            return _remove(moment, seat)
    raise Stale(_("They have left already."))


def _remove(moment: Moment, seat: Seat) -> Reply:
    moment.table.removed.append(seat.id)
    unseat(moment, seat.id)
    return Reply(_("{name} has been removed from the table.").format(name=seat.label))
