"""What a tournament's opener does: /tournament, Start and End."""

import time

from bot.app.access import limited_until
from bot.app.app import App
from bot.app.context import Context
from bot.app.declarations import (
    Where,
    Who,
    in_place_of_a_game,
    on_button,
    on_command,
)
from bot.app.replies import reply_to
from bot.app.transaction import change_table
from bot.app.which_table import recent_chats
from bot.chat.buttons import Verb, message_link
from bot.chat.inputs import Command, Sender, Tap
from bot.chat.reminders import remind
from bot.chat.reply import Declined, Reply, try_again_shortly
from bot.chat.screen import Button, PublicScreen, command_text
from bot.chat.state import About
from bot.features.tournament import arguments, rounds, screens
from bot.features.tournament.director import MESSAGE, advance, tournament_of, write_to_entrants
from bot.features.tournament.entering import new_entrant, welcome
from bot.features.tournament.requests import (
    change_once,
    declined,
    is_answer,
    on_tap,
    question,
    require_on,
    require_welcome,
)
from bot.features.tournament.state import FEWEST, Ending, Tournament
from bot.table.choices import Pace
from bot.table.ids import TableId, is_private
from bot.table.names import LONGEST_TITLE, tidy
from bot.table.refusals import Code, Refusal
from bot.text import N_, _, bold, lines

DEALS = 3
_CHANGEABLE = ("choices", "rounds", "deals", "starts_at", "utc_offset")


@on_command(
    "tournament",
    N_("A tournament for 5 to 64 people"),
    order=15,
    where=Where.GROUPS,
    elsewhere=N_("Send that in a group."),
    who=Who.BY_RANK,
    stores_name=True,
    opens_table=True,
)
def open_sign_up(app: App, command: Command, own: TableId) -> None:
    """Or change the one that is open."""
    document, reply = tournament_of(app, own.chat), Reply()
    document.start_afresh()  # nobody could finish one that cannot be read
    last = document.get()
    if last.is_on and command.update not in last.seen and not _is_a_change(command, last):
        MESSAGE.bring_down(app, TableId(own.chat))
        reply_to(app, command, _on_already(last, command))
        advance(app, own.chat)
        return
    try:
        fresh = _new_tournament(app, command, own, last)

        def put(tournament: Tournament) -> None:
            is_a_change = last.is_on and _is_a_change(command, tournament)
            # The last one's tables may still be being cleared.
            if not is_a_change and (tournament.is_on or rounds.orders(tournament)):
                raise Declined(try_again_shortly())
            for name in _CHANGEABLE if is_a_change else fresh.__struct_fields__:
                setattr(tournament, name, getattr(fresh, name))

        is_new = change_once(app, command, own.chat, put)
        if is_new and last.is_on:
            reply = Reply(_("I have changed the sign-up."))
            write_to_entrants(app, document.get(), screens.what_changed)
        elif is_new and command.sender.id:
            welcome(app, own.chat, command.sender.id)
    except Declined as no:
        reply = Reply(str(no))
    reply_to(app, command, reply)
    advance(app, own.chat)
    if not reply.text:
        _call_those_waiting(app, command, own)


def _on_already(tournament: Tournament, command: Command) -> Reply:
    text, place = _("This group has a tournament on already. Its message has the buttons."), tournament.place
    if place.topic == command.place.topic:
        return Reply(text)
    # A topic's id is that of its first message, and General's is 1.
    way = Button(_("Go to its topic"), url=message_link(place.chat, place.topic or 1))
    return Reply(page=PublicScreen(text, [[way]]))


def _is_a_change(command: Command, tournament: Tournament) -> bool:
    is_open = tournament.is_on and not tournament.stages
    return is_open and bool(command.argument) and _directs(command.sender, tournament)


def _directs(sender: Sender, tournament: Tournament) -> bool:
    return sender.id == tournament.opener or sender.is_admin


def _call_those_waiting(app: App, command: Command, own: TableId) -> None:
    """Those who sent /nextgame. The group's own table finds the way to each."""
    roster = app.standings(own.chat).roster
    called = roster.update_if_readable(lambda latest: latest.call(f"sign-up {command.update}"))
    names = called.answer if called else {}
    names.pop(command.sender.id, None)

    def tell(context: Context) -> None:
        context.chat.state.title = tidy(command.title, LONGEST_TITLE)
        remind(context.chat, About.SIGN_UP, names, called.value.languages if called else {})

    if names:
        change_table(app, own, tell, command, creates=True)


def _new_tournament(app: App, command: Command, own: TableId, last: Tournament) -> Tournament:
    sender, now, settings = command.sender, time.time(), app.settings(own.chat).get_or_blank()
    require_welcome(settings, sender)
    if settings.only_admins_open and not sender.is_admin:
        raise declined(Refusal(Code.ONLY_ADMINS_OPEN))
    _require_deals_left(app, own.chat, command.chat)
    choices, count, starts_at = arguments.read(command.argument, settings, last, now)
    if stored := app.table(own).find():
        choices.house_rules = stored.table.choices.house_rules
    return Tournament(
        id=max(int(now), last.id + 1),
        place=command.place,
        title=tidy(command.title, LONGEST_TITLE),
        language=sender.language,
        has_main_app=bool(app.app_url) and app.telegram.has_main_app(),
        choices=choices,
        rounds=count,
        deals=1 if choices.pace is Pace.SLOW else DEALS,
        opener=sender.id,
        starts_at=starts_at,
        utc_offset=settings.utc_offset,
        has_picture=settings.has_picture,
        entrants=[new_entrant(sender, [])] * bool(sender.id),
        seen=last.seen,
    )


def _require_deals_left(app: App, home: int, chat: int) -> None:
    """A tournament that has begun is played out."""
    if until := limited_until(app, time.time(), home, chat):
        raise declined(Refusal(Code.MONTHLY_LIMIT, number=until))


def _require_director(tournament: Tournament, tap: Tap) -> None:
    if not _directs(tap.sender, tournament):
        raise Declined(_("Only whoever opened the tournament, or a group admin, can do that."))


@on_button(Verb.TOURNAMENT, "start", who=Who.BY_RANK)
@on_tap
def start(app: App, tap: Tap, home: int) -> Reply:
    def begin(tournament: Tournament) -> None:
        _require_director(tournament, tap)
        if len(tournament.entrants) < FEWEST:
            text = _("It takes {fewest} people. Players so far: {n}.")
            raise Declined(text.format(fewest=FEWEST, n=len(tournament.entrants)))
        if not tournament.stages:
            _require_deals_left(app, home, tap.chat)
            tournament.starts_at = time.time()

    change_once(app, tap, home, begin)
    return Reply(_("The tournament has begun. Everybody gets their cards in their private chat."))


@on_button(Verb.TOURNAMENT, "end", who=Who.BY_RANK, is_always_answered=True)
@on_tap
def cancel(app: App, tap: Tap, home: int) -> Reply:
    _require_director(tournament := require_on(tournament_of(app, home).get(), tap), tap)
    if not is_answer(app, tap):
        text = lines(
            bold(_("End the tournament for everybody?")), _("Its tables stop, and it has no champion.")
        )
        return question(tournament, tap, text, _("End the tournament"), "end")

    def end(latest: Tournament) -> None:
        latest.ending = Ending.CANCELLED

    change_once(app, tap, home, end)
    return Reply()


@in_place_of_a_game
def point_to_its_message(app: App, home: int, chat: int) -> str:
    if is_private(home):
        for group in recent_chats(app, home):
            tournament = tournament_of(app, group).get_or_blank()
            if tournament.is_on and (entrant := tournament.entrant(home)) and not entrant.has_left:
                text = _("I will call you here when you have cards. Its buttons are in the group.")
                return screens.to_entrant(tournament, text).text
        return ""
    text = _("This group has a tournament on. To join, leave or end it, send {command} for its buttons.")
    is_on = tournament_of(app, home).get_or_blank().is_on
    return text.format(command=command_text("tournament", chat, app.bot)) * is_on
