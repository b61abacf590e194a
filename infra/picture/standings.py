"""Draws each player's place, name and score as a row of the result's picture, the winner in gold."""

from collections.abc import Mapping
from typing import NamedTuple

from PIL import Image

from bot.chat.podium import Finisher, Podium, ShownCard
from infra.picture.faces import face
from infra.picture.shapes import rounded, stamp, turned
from infra.picture.shaping import is_drawable
from infra.picture.symbols import Symbol
from infra.picture.text import TextLine

GOLD, CREAM, PANEL = "#f8cd55", "#fffdf7", "#0b3d2e"

_DARK = "#1d2a20"
_MEDALS = {1: (_DARK, GOLD), 2: ("#d5dde3", _DARK), 3: ("#e2a06b", _DARK)}
_NO_MEDAL = ("#1f5e49", CREAM)
_GAP, _PADDING, _NAME_INDENT, _SMALLEST_NAME = 8, 26, 108, 30
_CARD_WIDTH, _CARD_DEGREES = 72, 8


class _Style(NamedTuple):
    """Gives the sizes and colours of one row of the standings."""

    height: int
    size: int
    panel: str
    ink: str


_WINNER = _Style(104, 56, GOLD, _DARK)
_OTHER = _Style(80, 44, PANEL, CREAM)
_LOSER = _Style(104, 44, "#3d2466", CREAM)


def height(podium: Podium) -> int:
    return sum(_style(podium, finisher).height + _GAP for finisher in podium.finishers) - _GAP


def draw(image: Image.Image, podium: Podium, top: int, width: int) -> None:
    left, right = (image.width - width) // 2, (image.width + width) // 2 - _PADDING
    medals = _MEDALS if podium.has_winner else {}
    for finisher in podium.finishers:
        style = _style(podium, finisher)
        middle = top + style.height // 2
        stamp(image, rounded(width, style.height, 22), image.width / 2, middle, style.panel)
        _medal(image, finisher.place, medals, left + _NAME_INDENT // 2, middle, style)
        score = TextLine(str(finisher.score).replace("-", "−"), style.size)
        score.write(image, right, middle, style.ink, align=1)
        _name(image, finisher, left + _NAME_INDENT, right - score.width - _PADDING, middle, style)
        top += style.height + _GAP


def _style(podium: Podium, finisher: Finisher) -> _Style:
    if finisher.place == 1 and podium.has_winner:
        return _WINNER
    return _LOSER if finisher.losing_card else _OTHER


def _medal(
    image: Image.Image, place: int, medals: Mapping[int, tuple[str, str]], x: int, y: int, style: _Style
) -> None:
    metal, ink = medals.get(place, _NO_MEDAL)
    radius = round(style.size * 0.62)
    stamp(image, rounded(2 * radius, 2 * radius, radius), x, y, metal)
    TextLine(str(place), round(style.size * 0.82)).write(image, x, y, ink, align=0.5)


def _name(image: Image.Image, finisher: Finisher, left: float, right: float, y: int, style: _Style) -> None:
    """The name, after a robot or a stand-in if it needs one, and before the card that lost the deal."""
    _, size, _, ink = style
    text = finisher.name if is_drawable(finisher.name) else None
    if finisher.is_computer or text is None:
        mark = Symbol("🤖", _DARK, "#d5dde3") if finisher.is_computer else Symbol("👤", ink, ink)
        mark.draw(image, left + size / 2, y, size * 1.1 if finisher.is_computer else size * 0.9)
        left += size * 1.35
    if finisher.losing_card:
        right -= _CARD_WIDTH + _PADDING
    name = TextLine(text or "…", size).within(right - left, _SMALLEST_NAME)
    name.write(image, left, y, ink)
    if finisher.losing_card:
        card = turned(face(ShownCard(finisher.losing_card), _CARD_WIDTH), _CARD_DEGREES)
        image.paste(card, (round(left + name.width) + _PADDING - _GAP, y - card.height // 2), card)
