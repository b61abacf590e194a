"""The words in and under the picture of a finished match."""

from collections.abc import Callable, Sequence

from bot.chat.podium import Podium
from bot.words.games import WORDS
from bot.words.names import written
from bot.words.presets import preset_name
from bot.words.sheet import best_moment
from bot.words.text import _, count_deals, dotted, escape, lines, plain, speaking
from engine import GAMES


def picture_title(podium: Podium, language: str) -> tuple[str, str]:
    """The game's name and its preset's, as plain text. The second may be empty."""
    with speaking(language):
        return plain(WORDS[podium.game].title()), plain(preset_name(GAMES[podium.game], podium.preset))


def picture_caption(podium: Podium, undrawn: Sequence[int]) -> str:
    """Names that the picture's fonts cannot draw go here."""
    finishers = [podium.finishers[number] for number in undrawn]
    return lines(*(f"{finisher.place}. {written(finisher.name)}" for finisher in finishers))


def chart_words(podium: Podium, language: str, is_drawable: Callable[[str], bool]) -> tuple[str, str]:
    """The chart's title and the evening's best moment, as plain text."""
    if not (sheet := podium.sheet):
        return "", ""
    name = sheet.columns[sheet.best.column].name if sheet.best else ""
    with speaking(language):
        title = dotted(_("The evening's totals"), count_deals(sheet.deals))
        return title, plain(best_moment(sheet, escape(name) if is_drawable(name) else "…"))
