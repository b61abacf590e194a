"""The message that /settings shows: a button for each setting, and the lists of choices that they open."""

from collections.abc import Mapping

from bot.chat.buttons import Press, Verb
from bot.chat.screen import Button, PublicScreen, command_text
from bot.games import GAME_COMMANDS, WORDS
from bot.games.keyboard import Style, even_rows
from bot.table.choices import GroupSettings, Pace, local_time
from bot.table.ids import TableId
from bot.text import LANGUAGES, _, bold, dotted, lines, pgettext, plain
from bot.words.lobby import pace_name
from bot.words.presets import preset_name
from engine import GAMES

AREAS = {
    "asia": (180, 210, 240, 270, 300, 330, 345, 360, 390, 420, 480, 540),
    "europe": (-60, 0, 60, 120, 180, 240),
    "americas": (-600, -540, -480, -420, -360, -300, -240, -210, -180, -150, -120),
    "pacific": (480, 525, 570, 600, 630, 660, 720, 765, 780, 825, 840, -660, -600, -570),
}
OFFSETS = {offset for offsets in AREAS.values() for offset in offsets}


def area_name(area: str) -> str:
    return {
        "asia": pgettext("part of the world", "Asia"),
        "europe": _("Europe and Africa"),
        "americas": _("The Americas"),
        "pacific": _("Australia and the Pacific"),
    }[area]


def zone_name(offset: int) -> str:
    """Such as `UTC+5:30`."""
    hours, minutes = divmod(abs(offset), 60)
    return f"UTC{'−' if offset < 0 else '+'}{hours}{f':{minutes}' * bool(minutes)}" if offset else "UTC"


def settings_button(home: int, label: str, detail: str, style: Style = "") -> Button:
    """`detail` is a page, such as `pace`; or a choice, such as `pace/fast`."""
    return Button(plain(label), str(Press(TableId(home), Verb.SETTINGS, detail=detail)), style=style)


def back_row(home: int, page: str = "") -> list[Button]:
    return [settings_button(home, _("◂ Back"), page)]


def _languages() -> dict[str, str]:
    return {"": _("the opener's"), **{tag.lower(): name for tag, name in LANGUAGES.items()}}


def _games() -> dict[str, str]:
    return {
        command: dotted(WORDS[game].title(), preset_name(GAMES[game], preset))
        for command, (game, preset) in GAME_COMMANDS.items()
    }


def _paces() -> dict[str, str]:
    return {"": _("as last time"), **{pace: pace_name(pace) for pace in Pace}}


def setting_labels(settings: GroupSettings) -> dict[str, str]:
    """Each setting with its value."""
    only_admins = settings.only_admins_open
    return {
        "opens": _("Who opens a table: admins") if only_admins else _("Who opens a table: anyone"),
        "language": _("Language: {language}").format(
            language=_languages().get(settings.language.lower(), settings.language)
        ),
        "game": _("Game: {game}").format(game=_games().get(settings.game, settings.game)),
        "pace": _("Pace: {pace}").format(pace=_paces()[settings.pace or ""]),
        "picture": _("Results: with a picture") if settings.has_picture else _("Results: no picture"),
        "zone": _("Time zone: {zone}").format(zone=zone_name(settings.utc_offset)),
    }


def settings_screen(home: int, settings: GroupSettings, bot: str) -> PublicScreen:
    toggles = {
        "opens": "opens/anyone" if settings.only_admins_open else "opens/admins",
        "picture": "picture/off" if settings.has_picture else "picture/on",
    }
    keys = [
        settings_button(home, label, toggles[name])
        if name in toggles
        else settings_button(home, f"{label} ▸", name)
        for name, label in setting_labels(settings).items()
    ]
    keys.append(settings_button(home, _("Take somebody off the standings ▸"), "people"))
    keys.append(settings_button(home, _("Ban somebody ▸"), "ban"))
    if settings.banned:
        keys.append(settings_button(home, _("Lift a ban ▸"), "lift"))
    keys.append(settings_button(home, pgettext("button", "Done"), "done", "primary"))
    text = lines(
        bold(_("This group's settings")),
        _("Only admins can change them. {command} opens the game below.").format(
            command=command_text("play", home, bot)
        ),
    )
    return PublicScreen(text, [[key] for key in keys])


def choices_screen(
    home: int, settings: GroupSettings, page: str, now: float, bot: str
) -> PublicScreen | None:
    """None if there is no such page."""

    def among(
        text: str, name: str, labels: Mapping[str, str], chosen: object, across: int = 1
    ) -> PublicScreen:
        keys = [
            settings_button(home, f"✓ {label}" if value == chosen else label, f"{name}/{value}")
            for value, label in labels.items()
        ]
        return PublicScreen(text, [*even_rows(keys, across), back_row(home, "" if page == name else name)])

    match page:
        case "language":
            text = _("Which language should tables speak? Each hand speaks its owner's.")
            return among(text, page, _languages(), settings.language.lower())
        case "game":
            text = _("Which game should {command} open?").format(command=command_text("play", home, bot))
            return among(text, page, _games(), settings.game)
        case "pace":
            text = _("At which pace should a new table start? Its players can change it under Rules.")
            return among(text, page, _paces(), settings.pace or "")
        case "zone":
            areas = [[settings_button(home, area_name(area), area)] for area in AREAS]
            text = _("The standings' month ends at midnight in this time zone. Where is the group?")
            return PublicScreen(text, [*areas, back_row(home)])
        case _ if page in AREAS:
            times = {
                str(each): dotted(f"{local_time(now, each):%H:%M}", zone_name(each)) for each in AREAS[page]
            }
            text = _("What time is it there now? I do not follow summer time.")
            return among(text, "zone", times, str(settings.utc_offset), across=2)
    return None
