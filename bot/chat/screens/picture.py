"""The words in and under the picture of a finished match."""

from collections.abc import Sequence

from bot.chat.games import SCREENS
from bot.chat.names import written
from bot.chat.podium import Podium
from bot.chat.words import ENGLISH, lines, speaking


def picture_title(podium: Podium) -> str:
    with speaking(ENGLISH):  # the picture's font has few scripts
        return SCREENS[podium.title].title()


def picture_caption(podium: Podium, undrawn: Sequence[int]) -> str:
    """Names that the picture's font cannot draw go here."""
    finishers = [podium.finishers[number] for number in undrawn]
    return lines(*(f"{finisher.place}. {written(finisher.name)}" for finisher in finishers))
