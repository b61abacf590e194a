"""The names of the games' presets, a line on each, and how a command names one."""

import re
import unicodedata

from bot.games import WORDS
from bot.text import _, pgettext
from engine.game import AnyGame

_NICKNAMES = {"twentyone": ["21"], "pool101": ["101"], "pool201": ["201"], "mienbac": ["north", "northern"]}
"""What else players call these presets."""


def preset_name(game: AnyGame, preset: str) -> str:
    """A preset's name for a screen, or nothing if it is named as its game."""
    names = {
        "classic": pgettext("preset", "classic"),
        "party": pgettext("preset", "party"),
        # Translators: the rules of southern Vietnam.
        "southern": pgettext("preset", "southern"),
        "tienlen": pgettext("preset", "Tiến Lên"),
        "demla": pgettext("preset", "Đếm lá"),
        # Translators: the rules of northern Vietnam.
        "mienbac": pgettext("preset", "Miền Bắc"),
        # Translators: Indian points rummy.
        "points": pgettext("preset", "points"),
        "pool101": pgettext("preset", "pool 101"),
        "pool201": pgettext("preset", "pool 201"),
        "deals": pgettext("preset", "deals"),
        "twentyone": pgettext("preset", "21 cards"),
    }
    return "" if preset == game.name else names.get(preset, preset)


def preset_line(preset: str) -> str:
    """What a preset is, for somebody who is choosing."""
    return {
        "classic": _("The simplest: first out wins"),
        "party": _("Four players, and more instant wins"),
        "southern": _("Bigger bombs beat smaller; 3, 2, 1 by place"),
        "tienlen": _("By place; chops cost, and kept 2s rot"),
        "demla": _("Pay for each card left, and for chops"),
        "mienbac": _("Northern: follow suit, and never end on a 2"),
        "ramee": _("One pure run, and one joker to a meld"),
        "points": _("13 cards, two runs, and you may drop out"),
        "pool101": _("A knock-out: at the limit you are out"),
        "pool201": _("A longer knock-out"),
        "deals": _("The most chips after 2, 3 or 6 deals"),
        "twentyone": _("Three pure runs, and cards that pay"),
    }.get(preset, "")


def preset_and_length(game: AnyGame, argument: str) -> tuple[str, int | None]:
    """`classic 21` is a preset and a match's length.

    `pool 101`, `21 cards` and `Đếm lá` are presets alone.
    """

    def plain(text: str) -> str:
        letters = unicodedata.normalize("NFKD", text.casefold().replace("đ", "d"))
        return "".join(char for char in letters if char.isalnum())

    names = {
        plain(name): preset
        for preset in game.presets
        for name in (titled(game, preset), preset, *_NICKNAMES.get(preset, ()))
    }
    if plain(argument) in names:
        return names[plain(argument)], None
    name, _space, number = argument.rpartition(" ")
    if re.fullmatch(r"[-−]?\d{1,9}", number):
        return names.get(plain(name), name), int(number.replace("−", "-"))
    return argument, None


def titled(game: AnyGame, preset: str) -> str:
    return preset_name(game, preset) or WORDS[game.name].title()
