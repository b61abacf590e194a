"""What an entrant does: joining, finding their table, withdrawing and being forgotten."""

from contextlib import suppress

from bot.app.app import App
from bot.app.context import Context
from bot.app.declarations import (
    on_button,
    on_forget,
    on_link,
    on_member_left,
)
from bot.app.page_calls import on_page_question
from bot.app.replies import reply_to
from bot.app.requests import respond
from bot.app.stored import StoredTable
from bot.app.transaction import change_table
from bot.chat.buttons import Verb, linked_tournament, tournament_link
from bot.chat.delivery.calls import Blocked
from bot.chat.inputs import Command, Sender, Tap
from bot.chat.messages import Place
from bot.chat.reply import Declined, Reply
from bot.features.tournament import rounds, screens
from bot.features.tournament.director import advance, tournament_of
from bot.features.tournament.requests import (
    change_once,
    is_answer,
    on_tap,
    question,
    require_on,
    require_welcome,
)
from bot.features.tournament.state import MOST, Entrant, Tournament, table_id
from bot.games.page import Object, prose
from bot.table.ids import PageKey, TableId
from bot.table.intents import Person
from bot.table.names import FORGOTTEN, distinct
from bot.table.refusals import Code, Refusal
from bot.table.seats import Leave
from bot.table.venues import InTournament
from bot.text import _, bold, lines


def new_entrant(sender: Sender, others: list[Entrant]) -> Entrant:
    name = distinct(sender.person.name, (other.name for other in others))
    return Entrant(sender.id, name, sender.app_language)


@on_button(Verb.TOURNAMENT, "join", stores_name=True)
@on_tap
def join(app: App, tap: Tap, home: int) -> Reply:
    require_welcome(app.settings(home).get_or_blank(), tap.sender)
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
            tournament.entrants.append(new_entrant(tap.sender, tournament.entrants))
        else:
            raise Declined(_("The tournament is full: it takes {n} people.").format(n=MOST))

    change_once(app, tap, home, enter)
    is_playing = _table_in_play(before, person) is not None
    if was_in and not is_playing and tap.update not in before.seen:
        return Reply(_("You are in already."))
    if is_playing or not welcome(app, home, person):
        return Reply(url=tournament_link(app.bot, home))
    return Reply(_you_are_in())


def _you_are_in() -> str:
    return _("You are in. I will call you to your table in our private chat.")


def welcome(app: App, home: int, person: int) -> bool:
    """Gives whether the bot may write to them, which it learns by trying."""
    document = tournament_of(app, home)
    screen = screens.to_entrant(document.get(), _you_are_in())
    is_blocked = isinstance(app.telegram.say(Place(person), screen), Blocked)

    def note(latest: Tournament) -> None:
        if entrant := latest.entrant(person):
            entrant.is_on_the_way = is_blocked

    if entrant := document.update(note).value.entrant(person):
        # As a member, they can be banned, and ALLOWED_CHATS lets them use the private chat.
        member = app.standings(home).member(person)
        member.update_if_readable(lambda each: each.enrol(person, each.name or entrant.name))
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
        welcome(app, home, person)
    if index is not None:
        respond(app, command, table_id(home, index), lambda context: context.show_table(command))
    advance(app, home)


@on_button(Verb.TOURNAMENT, "leave", is_always_answered=True)
@on_tap
def leave(app: App, tap: Tap, home: int) -> Reply:
    tournament, person = require_on(tournament_of(app, home).get(), tap), tap.sender.id
    is_in = (entrant := tournament.entrant(person)) and not entrant.has_left
    if not is_in and tap.update not in tournament.seen:
        raise Declined(_("You are not in this tournament."))
    if tournament.stages and not is_answer(app, tap):
        text = lines(
            bold(_("Leave the tournament?")), _("A computer finishes any round that you are playing.")
        )
        return question(tournament, tap, text, _("Leave the tournament"), "leave")
    _give_up_seat(app, home, tournament, person)
    change_once(app, tap, home, lambda latest: rounds.withdraw(latest, person))
    return Reply(_("You have left the tournament."))


def _give_up_seat(app: App, home: int, tournament: Tournament, person: int) -> None:
    def handle(context: Context) -> None:
        with suppress(Refusal):
            context.submit(Leave(Person(person)))

    if tournament.is_on and (index := tournament.table_of(person)) is not None:
        change_table(app, table_id(home, index), handle)


@on_member_left
def withdraw(app: App, home: int, person: int) -> None:
    def part(tournament: Tournament) -> None:
        if tournament.is_on:
            _part_with(tournament, person)

    updated = tournament_of(app, home).update(part)
    if updated.value != updated.before:
        advance(app, home)


def _part_with(tournament: Tournament, person: int) -> None:
    rounds.withdraw(tournament, person)
    tournament.opener *= tournament.opener != person


@on_forget
def erase(app: App, home: int, person: int) -> None:
    """They withdraw. Their line in the standings stays, as nobody's."""

    def unname(tournament: Tournament) -> None:
        _part_with(tournament, person)
        if entrant := tournament.entrant(person):
            entrant.id, entrant.name, entrant.app_language, entrant.is_on_the_way = 0, FORGOTTEN, "", False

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
