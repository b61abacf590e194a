"""Draws a match's result as a PNG: the title, the winning cards, the standings and the evening's chart."""

import io
from dataclasses import dataclass, field

from PIL import Image, ImageOps

from bot.chat.podium import Podium
from infra.picture import chart, standings
from infra.picture.card_layout import lay_out
from infra.picture.shapes import rounded, stamp
from infra.picture.shaping import is_drawable
from infra.picture.symbols import Symbol
from infra.picture.text import TextLine

WIDTH = 900
"""Three times its width in a chat."""
TALLEST = 1280
"""Telegram shrinks a larger photo."""

_MARGIN = 36
_INNER = WIDTH - 2 * _MARGIN
_HEADING, _SUBTITLE = 136, 50
_SHORTEST_CARDS, _TALLEST_CARDS = 150, 440
_BAIZE = ("#1b8461", "#0f523d")


@dataclass(frozen=True)
class Picture:
    """Holds the finished PNG, and says whose names could not be drawn in it."""

    png: bytes = field(repr=False)
    undrawn: tuple[int, ...]
    """The indexes of the finishers who have a stand-in for their name."""


def draw(podium: Podium, title: str, subtitle: str = "", chart_words: tuple[str, str] = ("", "")) -> Picture:
    heading = _HEADING + _SUBTITLE * bool(subtitle)
    chart_height = chart.HEIGHT + _MARGIN if podium.sheet else 0
    without_cards = heading + standings.height(podium) + _MARGIN + chart_height
    room = min(_TALLEST_CARDS, TALLEST - without_cards - _MARGIN)
    layout = lay_out(podium.cards if room >= _SHORTEST_CARDS else (), _INNER, max(room, _SHORTEST_CARDS))
    cards_height = layout.height + _MARGIN if layout.cards else 0

    image = _baize(without_cards + cards_height)
    _heading(image, title, subtitle)
    layout.draw(image, heading)
    standings.draw(image, podium, heading + cards_height, _INNER)
    if podium.sheet:
        chart.draw(image, podium.sheet, image.height - chart_height, _INNER, *chart_words)

    png = io.BytesIO()
    image.save(png, "PNG")
    undrawn = (index for index, finisher in enumerate(podium.finishers) if not is_drawable(finisher.name))
    return Picture(png.getvalue(), tuple(undrawn))


def _baize(height: int) -> Image.Image:
    strip = ImageOps.colorize(Image.linear_gradient("L").resize((1, height)), *_BAIZE)
    return strip.resize((WIDTH, height), Image.Resampling.NEAREST)


def _heading(image: Image.Image, text: str, subtitle: str) -> None:
    middle = _HEADING // 2
    title = TextLine(text, 64).within(_INNER - 200, smallest=36)
    title.write(image, WIDTH / 2, middle, standings.CREAM, align=0.5)
    TextLine(subtitle, 42).within(_INNER).write(image, WIDTH / 2, middle + 66, standings.GOLD, align=0.5)
    diamond = title.width / 2 + 42
    rule = round(_INNER / 2 - diamond - 24)
    for side in -1, 1:
        Symbol("♦", standings.GOLD).draw(image, WIDTH / 2 + side * diamond, middle, 26)
        stamp(image, rounded(rule, 4, 2), (WIDTH + side * (_INNER - rule)) / 2, middle, standings.GOLD)
