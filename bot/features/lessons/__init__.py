"""Teach me: a scripted deal of each game, in which every step explains one rule."""

from bot.app.app import App
from bot.app.context import Context
from bot.app.declarations import on_button, on_command, on_link
from bot.app.page_calls import on_page_action
from bot.app.requests import at_table
from bot.app.solo import deal_alone, has_agreed, on_solo_button
from bot.chat.buttons import LESSONS_LINK, Verb, lessons_link
from bot.chat.inputs import Command, Tap
from bot.chat.reply import Reply
from bot.chat.screen import Button, PublicScreen
from bot.chat.screens.start import LESSON, solo_button
from bot.games.page import Object
from bot.page.requests import BadRequest
from bot.table.deal import Cards
from bot.table.ids import is_private
from bot.table.intents import Draft, Intent, Person
from bot.table.kinds import Lesson
from bot.table.refusals import Code, Refusal
from bot.table.seats import clear_table, require_seat
from bot.table.solo import begin_set_deal, make_way
from bot.text import N_, _
from bot.words.coaching import teach_label
from engine import GAMES


class Learn(Intent):
    """Be dealt the lesson of a game."""

    game: str
    ends_match: bool = False

    def apply(self, draft: Draft) -> None:
        if not (self.game in GAMES and (coach := GAMES[self.game].coach)):
            raise Refusal(Code.NO_SUCH_CHOICE)
        lesson = coach.lesson()
        make_way(draft, self.by, self.ends_match)
        begin_set_deal(draft, self.by, Lesson(lesson.steps), lesson.preset, Cards(self.game, lesson.state))


class LeaveLesson(Intent):
    """Stop a lesson, and clear the table."""

    def apply(self, draft: Draft) -> None:
        if not draft.table.step:
            raise Refusal(Code.MOVED_ON)
        require_seat(draft.table, self.by.id)
        clear_table(draft)


@on_command("learn", N_("Teach me a game, in a short lesson"), order=31)
@on_link(lambda start: start == LESSONS_LINK)
@at_table
def offer_lessons(context: Context, command: Command) -> Reply:
    text = _("Each lesson is one short deal, in which every step explains a rule.")
    rows = [
        [solo_button(context.chat, teach_label(name), LESSON + name)] for name in GAMES if GAMES[name].coach
    ]
    if not is_private(command.chat):
        rows = [[Button(_("Teach me"), url=lessons_link(context.bot))]]
    return Reply(page=PublicScreen(text, rows), is_personal=True)


@on_solo_button(LESSON.strip())
@at_table
def learn(context: Context, tap: Tap) -> Reply:
    table, game = context.table, tap.press.detail.removeprefix(LESSON)
    is_the_same = isinstance(table.kind, Lesson) and game == table.game.name
    return deal_alone(
        context, tap, Learn(tap.sender.person, game, has_agreed(tap)), tap.press.detail, is_the_same
    )


@on_button(Verb.LEAVE_LESSON, is_answer=True, is_final=True)
@at_table
def leave_lesson(context: Context, tap: Tap) -> Reply:
    context.submit(LeaveLesson(tap.sender.person))
    return Reply(_("You have left the lesson. Send /start for the games."))


@on_page_action("learn")
def learn_on_page(app: App, by: Person, body: Object) -> Intent:
    if not isinstance(game := body.get("game"), str) or game not in GAMES:
        raise BadRequest("the body is not what that route takes")
    return Learn(by, game)


@on_page_action("leave-lesson")
def leave_on_page(app: App, by: Person, body: Object) -> Intent:
    return LeaveLesson(by)
