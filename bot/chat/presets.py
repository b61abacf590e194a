"""The names of the games' presets, in the reader's language."""

from bot.chat.words import pgettext
from engine.game import AnyGame


def preset_name(game: AnyGame, preset: str) -> str:
    """A preset's name for a screen, or nothing if it is named as its game. Commands take the English."""
    names = {
        "classic": pgettext("preset", "classic"),
        "party": pgettext("preset", "party"),
        # Translators: the rules of southern Vietnam.
        "southern": pgettext("preset", "southern"),
        # Translators: Indian points rummy.
        "points": pgettext("preset", "points"),
    }
    return "" if preset == game.name else names.get(preset, preset)
