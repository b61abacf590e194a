"""Reads the buttons of /settings, and gives a table the settings that its group's admins have chosen."""

from bot.chat.buttons import Verb
from bot.chat.games import GAME_COMMANDS
from bot.chat.ids import is_private
from bot.chat.inputs import Request, Tap
from bot.chat.reply import Reply, UnknownButton
from bot.chat.screens.time_zones import OFFSETS
from bot.chat.state import ChatState
from bot.standings.book import Member
from bot.table.state import GroupSettings, Pace
from bot.words.names import written
from bot.words.text import LANGUAGES, _

USUAL_GAME = "play"
"""The command that opens it."""
COMMANDS = ("settings", USUAL_GAME)


def is_about_settings(request: Request) -> bool:
    if isinstance(request, Tap):
        return request.press is not None and request.press.verb is Verb.SETTINGS
    return request.name == "settings"


def objection(request: Request) -> Reply | None:
    if is_private(request.chat):
        return Reply(_("Send that in a group. Here, /language chooses your language."))
    if not request.sender.is_admin:
        return Reply(_("Only a group admin can change the settings."))
    return None


def taken_off(member: Member | None) -> Reply:
    if not member:
        return Reply(_("They are off the standings already."))
    return Reply(_("{name} is off the standings.").format(name=written(member.name)), alert=True)


def choose(settings: GroupSettings, name: str, value: str) -> GroupSettings:
    """Change the settings as a button says, and give them; or raise `UnknownButton`."""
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
    return settings


def usual_game(settings: GroupSettings | None) -> str:
    """After a rollback, the settings may name a game that this release lacks."""
    return settings.game if settings and settings.game in GAME_COMMANDS else GroupSettings.game


def adopt(chat: ChatState, settings: GroupSettings) -> None:
    if settings.language and settings.language != chat.table.settings.language:
        chat.language, chat.language_is_chosen = settings.language, False
    chat.table.settings = settings
