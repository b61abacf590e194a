"""/tournament and its buttons: opening one, joining, starting, withdrawing and cancelling."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from bot.app.access import limited_until
from bot.app.app import App
from bot.app.context import Context
from bot.app.declarations import (
    Where,
    Who,
    in_place_of_a_game,
    on_button,
    on_chat_moved,
    on_command,
    on_forget,
    on_link,
    on_member_left,
)
from bot.app.documents import Unreadable
from bot.app.page_calls import on_page_question
from bot.app.replies import reply_to
from bot.app.requests import respond
from bot.app.stored import StoredTable
from bot.app.transaction import change_table
from bot.chat.buttons import Verb, linked_tournament, tournament_link
from bot.chat.delivery.calls import Blocked, Delete
from bot.chat.inputs import Command, Request, Sender, Tap
from bot.chat.messages import Place
from bot.chat.reply import Declined, Reply, UnknownButton, try_again_shortly
from bot.chat.screen import PublicScreen, command_text
from bot.features.tournament import arguments, rounds, screens
from bot.features.tournament.director import MESSAGE, advance, tournament_of
from bot.features.tournament.state import FEWEST, MOST, Ending, Entrant, Tournament, table_id
from bot.games.page import Object, prose
from bot.table.choices import GroupSettings, Pace
from bot.table.ids import PageKey, TableId
from bot.table.intents import Person
from bot.table.names import FORGOTTEN, distinct, tidy
from bot.table.refusals import Code, Refusal
from bot.table.seats import Leave
from bot.table.state import Table
from bot.table.venues import Group, InTournament
from bot.text import N_, _, bold, lines
from bot.words.languages import Speaker
from bot.words.refusals import refusal_text

DEALS = 3
UPDATES_REMEMBERED = 128
LONGEST_TITLE = 24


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
    document, reply = tournament_of(app, own.chat), Reply()
    document.start_afresh()  # nobody could finish one that cannot be read
    try:
        if (last := document.get()).is_on and command.update not in last.seen:
            MESSAGE.bring_down(app, TableId(own.chat))
            raise Declined(_("This group has a tournament on already. Its message has the buttons."))
        fresh = _new_tournament(app, command, own, last)

        def put(tournament: Tournament) -> None:
            if tournament.is_on or rounds.orders(tournament):  # the last one's tables are still being cleared
                raise Declined(try_again_shortly())
            for name in fresh.__struct_fields__:
                setattr(tournament, name, getattr(fresh, name))

        if _change(app, command, own.chat, put) and command.sender.id:
            _welcome(app, own.chat, command.sender.id)
    except Declined as no:
        reply = Reply(str(no))
    reply_to(app, command, reply)
    advance(app, own.chat)


def _new_tournament(app: App, command: Command, own: TableId, last: Tournament) -> Tournament:
    sender, now, settings = command.sender, time.time(), app.settings(own.chat).get_or_blank()
    _require_welcome(settings, sender)
    if settings.only_admins_open and not sender.is_admin:
        raise _declined(Refusal(Code.ONLY_ADMINS_OPEN))
    if until := limited_until(app, now, own.chat, command.chat):  # one that has been opened is played out
        raise _declined(Refusal(Code.MONTHLY_LIMIT, number=until))
    choices, count, starts_at = arguments.read(command.argument, settings, now)
    if stored := app.table(own).find():
        choices.house_rules = stored.table.choices.house_rules
    return Tournament(
        id=max(int(now), last.id + 1),
        place=command.place,
        title=tidy(command.title, LONGEST_TITLE),
        language=settings.language or sender.language,
        has_main_app=bool(app.app_url) and app.telegram.has_main_app(),
        choices=choices,
        rounds=count,
        deals=1 if choices.pace is Pace.SLOW else DEALS,
        opener=sender.id,
        starts_at=starts_at,
        utc_offset=settings.utc_offset,
        has_picture=settings.has_picture,
        entrants=[_entrant(sender, [])] * bool(sender.id),
        seen=last.seen,
    )


def _declined(refusal: Refusal) -> Declined:
    """In the words of a group's table."""
    return Declined(refusal_text(refusal, Table.new(0, Group()), 0))


def _require_welcome(settings: GroupSettings, sender: Sender) -> None:
    if sender.id in settings.banned:
        raise _declined(Refusal(Code.BANNED))


def _entrant(sender: Sender, others: list[Entrant]) -> Entrant:
    name = distinct(sender.person.name, (other.name for other in others))
    return Entrant(sender.id, name, Speaker(sender.app_language, sender.chosen_language or ""))


def _change(app: App, request: Request, home: int, change: Callable[[Tournament], None]) -> bool:
    """Gives False, and changes nothing, for an update that has been delivered before."""

    def once(tournament: Tournament) -> bool:
        if request.update in tournament.seen:
            return False
        if isinstance(request, Tap):
            _require_on(tournament, request)
        change(tournament)
        tournament.seen = [*tournament.seen, request.update][-UPDATES_REMEMBERED:]
        return True

    return tournament_of(app, home).update(once).answer


def _require_on(tournament: Tournament, tap: Tap) -> Tournament:
    if not tournament.is_on or tournament.id != tap.press.version:
        raise Declined(_("That tournament is over."))
    return tournament


def _on_tap(handle: Callable[[App, Tap, int], Reply]) -> Callable[[App, Tap, TableId], None]:
    """The tap is answered before the tables are dealt or the message is edited, which may take a while."""

    def handler(app: App, tap: Tap, table: TableId) -> None:
        if app.home_of(tap.chat) != table.chat:
            reply_to(app, tap, Reply(str(UnknownButton())))
            return
        try:
            reply = handle(app, tap, table.chat)
        except Declined as no:
            reply = Reply(str(no), alert=True)
        except Unreadable:
            text = _("I cannot read this tournament. Send {command} to open a new one.")
            reply = Reply(text.format(command=command_text("tournament", tap.chat, app.bot)), alert=True)
        reply_to(app, tap, reply)
        with suppress(Unreadable):
            advance(app, table.chat)

    return handler


@on_button(Verb.TOURNAMENT, "join", stores_name=True)
@_on_tap
def join(app: App, tap: Tap, home: int) -> Reply:
    _require_welcome(app.settings(home).get_or_blank(), tap.sender)
    person, before = tap.sender.id, tournament_of(app, home).get()
    was_in = (known := before.entrant(person)) and not known.has_left and not known.is_on_the_way

    def enter(tournament: Tournament) -> None:
        if (entrant := tournament.entrant(person)) and not entrant.has_left:
            return
        if not tournament.takes_entrants:
            raise Declined(_("The last round has begun, so it is too late to join."))
        if entrant:
            entrant.has_left = False
        elif len(tournament.entrants) < MOST:
            tournament.entrants.append(_entrant(tap.sender, tournament.entrants))
        else:
            raise Declined(_("The tournament is full: it takes {n} people.").format(n=MOST))

    _change(app, tap, home, enter)
    is_playing = _table_in_play(before, person) is not None
    if was_in and not is_playing and tap.update not in before.seen:
        return Reply(_("You are in already."))
    if is_playing or not _welcome(app, home, person):
        return Reply(url=tournament_link(app.bot, home))
    return Reply(_you_are_in())


def _you_are_in() -> str:
    return _("You are in. I will call you to your table in our private chat.")


def _welcome(app: App, home: int, person: int) -> bool:
    """Gives whether the bot may write to them, which it learns by trying."""
    document = tournament_of(app, home)
    screen = screens.to_entrant(document.get(), _you_are_in())
    is_blocked = isinstance(app.telegram.say(Place(person), screen), Blocked)

    def note(latest: Tournament) -> None:
        if entrant := latest.entrant(person):
            entrant.is_on_the_way = is_blocked

    document.update(note)
    return not is_blocked


def _table_in_play(tournament: Tournament, person: int) -> int | None:
    """The index of the table where they have cards."""
    index, entrant = tournament.table_of(person), tournament.entrant(person)
    if index is None or not entrant or entrant.left_in == len(tournament.stages):
        return None
    return index if tournament.tables[index].told and not tournament.tables[index].scores else None


@on_link(linked_tournament)
def arrive(app: App, command: Command, own: TableId) -> None:
    """Somebody who has joined in the group starts the bot. If their round is on, they get their cards."""
    home, person = own.chat, command.sender.id
    tournament = tournament_of(app, home).get_or_blank()
    if not tournament.is_on or not (entrant := tournament.entrant(person)) or entrant.has_left:
        reply_to(app, command, Reply(_("You are not in a tournament there. Tap Join in the group first.")))
        return
    index = _table_in_play(tournament, person)
    if index is None or entrant.is_on_the_way:
        _welcome(app, home, person)
    if index is not None:
        respond(app, command, table_id(home, index), lambda context: context.show_table(command))
    advance(app, home)


def _require_director(tournament: Tournament, tap: Tap) -> None:
    if tap.sender.id != tournament.opener and not tap.sender.is_admin:
        raise Declined(_("Only whoever opened the tournament, or a group admin, can do that."))


@on_button(Verb.TOURNAMENT, "start", who=Who.BY_RANK)
@_on_tap
def start(app: App, tap: Tap, home: int) -> Reply:
    def begin(tournament: Tournament) -> None:
        _require_director(tournament, tap)
        if len(tournament.entrants) < FEWEST:
            text = _("It takes {fewest} people. Players so far: {n}.")
            raise Declined(text.format(fewest=FEWEST, n=len(tournament.entrants)))
        if not tournament.stages:
            tournament.starts_at = time.time()

    _change(app, tap, home, begin)
    return Reply(_("The tournament has begun. Everybody gets their cards in their private chat."))


def _question(tournament: Tournament, tap: Tap, text: str, label: str, detail: str) -> Reply:
    """The whole group may see it, so its answer names who was asked."""
    button, person = partial(screens.button, tournament, tap.press.table.chat), tap.sender.id
    row = [
        button(label, f"{detail} {person}", "danger"),
        button(_("Keep playing"), f"keep {person}", "primary"),
    ]
    return Reply(page=PublicScreen(text, [row]), if_unsent=try_again_shortly())


def _is_answer(app: App, tap: Tap) -> bool:
    if not (asked := tap.press.detail.partition(" ")[2]):
        return False
    if asked != str(tap.sender.id):
        raise Declined(_("That question is for somebody else."))
    app.telegram.make(Delete(tap.message))
    return True


@on_button(Verb.TOURNAMENT, "end", who=Who.BY_RANK, is_always_answered=True)
@_on_tap
def cancel(app: App, tap: Tap, home: int) -> Reply:
    _require_director(tournament := _require_on(tournament_of(app, home).get(), tap), tap)
    if not _is_answer(app, tap):
        text = lines(
            bold(_("End the tournament for everybody?")), _("Its tables stop, and it has no champion.")
        )
        return _question(tournament, tap, text, _("End the tournament"), "end")

    def end(latest: Tournament) -> None:
        latest.ending = Ending.CANCELLED

    _change(app, tap, home, end)
    return Reply()


@on_button(Verb.TOURNAMENT, "leave", is_always_answered=True)
@_on_tap
def leave(app: App, tap: Tap, home: int) -> Reply:
    tournament, person = _require_on(tournament_of(app, home).get(), tap), tap.sender.id
    is_in = (entrant := tournament.entrant(person)) and not entrant.has_left
    if not is_in and tap.update not in tournament.seen:
        raise Declined(_("You are not in this tournament."))
    if tournament.stages and not _is_answer(app, tap):
        text = lines(
            bold(_("Leave the tournament?")), _("A computer finishes any round that you are playing.")
        )
        return _question(tournament, tap, text, _("Leave the tournament"), "leave")
    _give_up_seat(app, home, tournament, person)
    _change(app, tap, home, lambda latest: rounds.withdraw(latest, person))
    return Reply(_("You have left the tournament."))


@on_button(Verb.TOURNAMENT)
@_on_tap
def keep_playing(app: App, tap: Tap, home: int) -> Reply:
    if not _is_answer(app, tap):
        raise UnknownButton
    return Reply()


def _give_up_seat(app: App, home: int, tournament: Tournament, person: int) -> None:
    def handle(context: Context) -> None:
        with suppress(Refusal):
            context.submit(Leave(Person(person)))

    if tournament.is_on and (index := tournament.table_of(person)) is not None:
        change_table(app, table_id(home, index), handle)


@on_member_left
def withdraw(app: App, home: int, person: int) -> None:
    if (tournament := tournament_of(app, home).get()).is_on and tournament.entrant(person):
        tournament_of(app, home).update(lambda latest: rounds.withdraw(latest, person))
        advance(app, home)


@on_chat_moved
def follow_the_group(app: App, home: int, new_chat: int) -> None:
    def move(tournament: Tournament) -> None:
        tournament.place = replace(tournament.place, chat=new_chat)

    if tournament_of(app, home).get().is_on:
        tournament_of(app, home).update(move)
        advance(app, home)


@in_place_of_a_game
def point_to_its_message(app: App, home: int, chat: int) -> str:
    text = _("This group has a tournament on. To join, leave or end it, send {command} for its buttons.")
    is_on = tournament_of(app, home).get_or_blank().is_on
    return text.format(command=command_text("tournament", chat, app.bot)) * is_on


@on_forget
def erase(app: App, home: int, person: int) -> None:
    """They withdraw. Their line in the standings stays, as nobody's."""

    def unname(tournament: Tournament) -> None:
        rounds.withdraw(tournament, person)
        tournament.opener *= tournament.opener != person
        if entrant := tournament.entrant(person):
            entrant.id, entrant.name, entrant.speaker, entrant.is_on_the_way = 0, FORGOTTEN, Speaker(), False

    if tournament := tournament_of(app, home).load().value:
        _give_up_seat(app, home, tournament, person)
        tournament_of(app, home).update(unname)
        advance(app, home)


@on_page_question("standings")
def standings_on_page(app: App, stored: StoredTable, person: int, body: Object) -> Object:
    """With the key of the table where this person is playing, so that their page can follow them there."""
    venue, tournament = stored.table.venue, tournament_of(app, stored.id.chat).get_or_blank()
    if not isinstance(venue, InTournament) or venue.round[0] != tournament.id:
        raise Refusal(Code.NO_GAME)
    index, key = tournament.table_of(person), ""
    if index is not None and (table := tournament.tables[index]).secret and not table.scores:
        key = str(PageKey(table_id(stored.id.chat, index), table.secret))
    return {"text": prose(screens.text(tournament)), "key": key, "isOn": tournament.is_on}
