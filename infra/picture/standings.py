"""Draws each player's place, name and score as a row of the result's picture, winners in gold."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from bot.chat.podium import Finisher
from infra.picture.fonts import drawable
from infra.picture.shapes import rounded, stamp
from infra.picture.symbols import Symbol
from infra.picture.text import TextLine

GOLD, CREAM = "#f8cd55", "#fffdf7"

_DARK, _PANEL = "#1d2a20", "#0b3d2e"
_MEDALS = {1: (_DARK, GOLD), 2: ("#d5dde3", _DARK), 3: ("#e2a06b", _DARK)}
_NO_MEDAL = ("#1f5e49", CREAM)
_GAP, _PADDING, _NAME_INDENT, _SMALLEST_NAME = 8, 26, 108, 30


class _Style(NamedTuple):
    """Gives the sizes and colours of one row of the standings."""

    height: int
    size: int
    panel: str
    ink: str


_WINNER = _Style(100, 56, GOLD, _DARK)
_OTHER = _Style(72, 44, _PANEL, CREAM)


def height(finishers: Sequence[Finisher]) -> int:
    return sum(_style(finisher).height + _GAP for finisher in finishers) - _GAP


def draw(image: Image.Image, finishers: Sequence[Finisher], top: int, width: int) -> None:
    for finisher in finishers:
        style = _style(finisher)
        middle = top + style.height // 2
        stamp(image, rounded(width, style.height, 22), image.width / 2, middle, style.panel)
        left, right = (image.width - width) // 2, (image.width + width) // 2 - _PADDING
        _medal(image, finisher.place, left + _NAME_INDENT // 2, middle, style)
        score = TextLine(str(finisher.score).replace("-", "−"), style.size)
        score.write(image, right, middle, style.ink, align=1)
        _name(image, finisher, left + _NAME_INDENT, right - score.width - _PADDING, middle)
        top += style.height + _GAP


def _style(finisher: Finisher) -> _Style:
    return _WINNER if finisher.place == 1 else _OTHER


def _medal(image: Image.Image, place: int, x: int, y: int, style: _Style) -> None:
    metal, ink = _MEDALS.get(place, _NO_MEDAL)
    radius = round(style.size * 0.62)
    stamp(image, rounded(2 * radius, 2 * radius, radius), x, y, metal)
    TextLine(str(place), round(style.size * 0.82)).write(image, x, y, ink, align=0.5)


def _name(image: Image.Image, finisher: Finisher, left: float, right: float, middle: int) -> None:
    _, size, _, ink = _style(finisher)
    name = drawable(finisher.name)
    if finisher.is_computer or name is None:
        mark = Symbol("🤖", _DARK, "#d5dde3") if finisher.is_computer else Symbol("👤", ink, ink)
        mark.draw(image, left + size / 2, middle, size * 1.1 if finisher.is_computer else size * 0.9)
        left += size * 1.35
    TextLine(name or "…", size).within(right - left, _SMALLEST_NAME).write(image, left, middle, ink)
