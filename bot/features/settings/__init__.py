"""A group admin's /settings and its buttons, and /language. Each change is passed on to the tables."""

import time
from collections.abc import Callable
from functools import partial

from bot.app.app import App
from bot.app.context import Context
from bot.app.declarations import Where, Who, on_button, on_command
from bot.app.news import member_is_gone
from bot.app.replies import reply_to
from bot.app.standings import Member
from bot.app.transaction import change_tables
from bot.chat.buttons import Verb
from bot.chat.delivery.calls import Delete, Done, Edit
from bot.chat.inputs import Request, Tap
from bot.chat.reply import Declined, Reply, UnknownButton, try_again_shortly
from bot.chat.screen import PublicScreen
from bot.features.settings import language
from bot.features.settings.bans import MOST_BANNED, Expel, ban_question, names_in
from bot.features.settings.members import Entry, list_screen, members_screen, question_screen
from bot.features.settings.screens import OFFSETS, choices_screen, setting_labels, settings_screen
from bot.games import GAME_COMMANDS
from bot.table.choices import GroupSettings, Pace
from bot.table.ids import TableId, is_private
from bot.table.intents import NOBODY
from bot.table.names import FORGOTTEN
from bot.text import LANGUAGES, N_, _, speaking
from bot.words.names import written

__all__ = ["language"]


@on_command("settings", N_("The group's settings (admins)"), order=71, where=Where.GROUPS, who=Who.BY_RANK)
@on_button(Verb.SETTINGS, who=Who.BY_RANK)
def change_settings(app: App, request: Request, table: TableId) -> None:
    try:
        # An admin of one group could send a button that names another.
        if isinstance(request, Tap) and app.home_of(request.chat) != table.chat:
            raise UnknownButton
        if is_private(request.chat):
            raise Declined(_("Send that in a group. Here, /language chooses your language."))
        if not request.sender.is_admin:
            raise Declined(_("Only a group admin can change the settings."))
        reply = _Settings(app, request, table.chat).answer()
    except Declined as no:
        reply = Reply(str(no))
    reply_to(app, request, reply)


class _Settings:
    """One admin's command or tap. The message that holds the settings is stored nowhere."""

    def __init__(self, app: App, request: Request, home: int) -> None:
        self._app, self._request, self._home, self._now = app, request, home, time.time()
        self._settings = app.settings(home).get()

    def answer(self) -> Reply:
        with speaking(self._language):
            if not isinstance(tap := self._request, Tap):
                return Reply(page=self._first_page(), is_personal=True)
            if tap.press.detail == "done":
                self._app.telegram.make(Delete(tap.message))
                return Reply()
            screen, reply = self._tapped(tap.press.detail)
            is_shown = isinstance(self._app.telegram.make(Edit("", tap.message, screen)), Done)
            return reply if is_shown or reply.text else Reply(try_again_shortly())

    @property
    def _language(self) -> str:
        return self._settings.language or self._request.sender.language

    def _first_page(self) -> PublicScreen:
        return settings_screen(self._home, self._settings, self._app.bot)

    def _tapped(self, detail: str) -> tuple[PublicScreen, Reply]:
        home, now, standings = self._home, self._now, self._app.standings(self._home)
        match detail.split("/"):
            case [""]:
                return self._first_page(), Reply()
            case ["people", *span] if len(span) <= 2 and all(map(str.isdigit, span)):
                return members_screen(home, standings.members(), *map(int, span)), Reply()
            case ["ask" | "off" as step, number] if number.isdigit():
                # By number, so that an old button cannot erase what they have played since.
                members = standings.members()
                member = next((each for each in members if each.number == int(number)), None)
                if step == "ask":
                    screen = question_screen(home, member) if member else members_screen(home, members)
                    return screen, Reply() if member else _taken_off(None)
                if member:
                    standings.erase(member.id)
                return self._first_page(), _taken_off(member)
            case ["ban" | "lift" as page, *span] if len(span) <= 2 and all(map(str.isdigit, span)):
                return self._whom(page, *map(int, span))
            case ["sure" | "banned" | "lifted" as step, person] if person.isdigit() and int(person):
                return self._ban(step, int(person))
            case [page] if choices := choices_screen(home, self._settings, page, now, self._app.bot):
                return choices, Reply()
            case [name, value]:
                return self._choose(name, value)
        raise UnknownButton

    def _whom(self, page: str, *span: int) -> tuple[PublicScreen, Reply]:
        names, banned = names_in(self._app, self._home), self._settings.banned
        if page == "ban":
            text = _("Who should be banned from this group's games?")
            entries = [Entry(name, f"sure/{each}") for each, name in names.items() if each not in banned]
        else:
            text = _("Whose ban should be lifted?")
            entries = [Entry(names.get(each, f"{FORGOTTEN} {each}"), f"lifted/{each}") for each in banned]
        if not entries:
            return self._first_page(), Reply(_("There is nobody to choose from."))
        return list_screen(self._home, page, text, entries, *span), Reply()

    def _ban(self, step: str, person: int) -> tuple[PublicScreen, Reply]:
        name = names_in(self._app, self._home).get(person, FORGOTTEN)
        if step == "sure":
            return ban_question(self._home, person, name), Reply()
        if step == "lifted":
            self._save(lambda settings: settings.banned.discard(person))
            return self._first_page(), Reply(_("{name} is no longer banned.").format(name=written(name)))
        if len(self._settings.banned) >= MOST_BANNED:
            raise Declined(_("{n} people are banned, which is the most.").format(n=MOST_BANNED))
        self._save(lambda settings: settings.banned.add(person), Expel(NOBODY, person))
        member_is_gone(self._app, self._home, person)
        return self._first_page(), Reply(_("{name} is banned.").format(name=written(name)), alert=True)

    def _choose(self, name: str, value: str) -> tuple[PublicScreen, Reply]:
        self._save(partial(_choose, name=name, value=value), is_language=name == "language")
        with speaking(self._language):
            return self._first_page(), Reply(setting_labels(self._settings)[name])

    def _save(
        self, change: Callable[[GroupSettings], None], then: Expel | None = None, is_language: bool = False
    ) -> None:
        def pass_on(context: Context) -> None:
            if then:
                context.submit(then)
            context.stored.adopt(self._settings, is_language)

        self._settings = self._app.settings(self._home).update(change).value
        change_tables(self._app, [self._home], pass_on)


def _taken_off(member: Member | None) -> Reply:
    if not member:
        return Reply(_("They are off the standings already."))
    return Reply(_("{name} is off the standings.").format(name=written(member.name)), alert=True)


def _choose(settings: GroupSettings, name: str, value: str) -> None:
    """Change the settings as a button says, or raise `UnknownButton`."""
    languages = {tag.lower(): tag for tag in ("", *LANGUAGES)}
    match name:
        case "opens" if value in ("admins", "anyone"):
            settings.only_admins_open = value == "admins"
        case "language" if value in languages:
            settings.language = languages[value]
        case "game" if value in GAME_COMMANDS:
            settings.game = value
        case "pace" if value in ("", *Pace):
            settings.pace = Pace(value) if value else None
        case "picture" if value in ("on", "off"):
            settings.has_picture = value == "on"
        case "zone" if value in map(str, OFFSETS):
            settings.utc_offset = int(value)
        case _:
            raise UnknownButton
