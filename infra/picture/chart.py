"""Draws how an evening's totals moved, as a line for each player with their name at its end."""

from itertools import accumulate

from PIL import Image, ImageDraw

from bot.table.sheet import Sheet
from infra.picture.shapes import rounded, stamp
from infra.picture.shaping import is_drawable
from infra.picture.standings import CREAM, GOLD, PANEL
from infra.picture.text import TextLine

HEIGHT = 460
MOST_LINES = 8

_COLOURS = (GOLD, "#7cc7ff", "#ff8f7a", "#c9a7ff", "#7fe3a6", "#ff9ed2", CREAM, "#c9b48a")
_FAINT = "#4c8570"
_MARGIN, _HEAD, _FOOT, _LABELS, _LABEL_SIZE = 36, 84, 84, 290, 30
_OVERSAMPLING = 2


def draw(image: Image.Image, sheet: Sheet, top: int, width: int, title: str, caption: str) -> None:
    left, inner = (image.width - width) // 2 + _MARGIN, width - 2 * _MARGIN
    stamp(image, rounded(width, HEIGHT, 22), image.width / 2, top + HEIGHT / 2, PANEL)
    TextLine(title, 38).within(inner).write(image, left, top + _HEAD / 2, CREAM)
    TextLine(caption, 36).within(inner).write(image, left, top + HEIGHT - _FOOT / 2 + 6, GOLD)

    sign, size = -1 if sheet.counts_against else 1, (inner - _LABELS, HEIGHT - _HEAD - _FOOT)
    curves = {column: [0, *sheet.running_totals(column)] for column, _total in sheet.ranked()[:MOST_LINES]}
    low, high = min(map(min, curves.values())), max(map(max, curves.values()))
    xs = [
        8 + (size[0] - 16) * deals / sheet.deals
        for deals in accumulate((row.deals for row in sheet.rows), initial=0)
    ]

    def y(total: int) -> float:
        return 16 + (size[1] - 32) * (high - total) / max(high - low, 1)

    plot = Image.new("RGB", (size[0] * _OVERSAMPLING, size[1] * _OVERSAMPLING), PANEL)
    _line(plot, [(0, y(0)), (size[0], y(0))], _FAINT, 2)
    for totals, colour in reversed(list(zip(curves.values(), _COLOURS, strict=False))):
        _line(plot, list(zip(xs, map(y, totals), strict=True)), colour, 6)
    image.paste(plot.reduce(_OVERSAMPLING), (left, top + _HEAD))

    heights = _spread([y(totals[-1]) for totals in curves.values()], _LABEL_SIZE + 6, size[1] - 16)
    for (column, totals), colour, height in zip(curves.items(), _COLOURS, heights, strict=False):
        name, middle = sheet.columns[column].name, top + _HEAD + height
        total = TextLine(str(sign * totals[-1]).replace("-", "−"), _LABEL_SIZE)
        total.write(image, left + inner, middle, colour, align=1)
        label = TextLine(name if is_drawable(name) else "…", _LABEL_SIZE)
        label.within(_LABELS - total.width - 32, 24).write(image, left + size[0] + 16, middle, colour)


def _line(plot: Image.Image, points: list[tuple[float, float]], colour: str, width: int) -> None:
    large = [(x * _OVERSAMPLING, y * _OVERSAMPLING) for x, y in points]
    ImageDraw.Draw(plot).line(large, colour, width * _OVERSAMPLING, joint="curve")


def _spread(heights: list[float], gap: float, lowest: float) -> list[float]:
    """Heights from top to bottom, pushed apart until no two labels overlap."""
    pushed = list(accumulate(heights, lambda above, height: max(height, above + gap)))
    return [min(height, lowest - gap * below) for below, height in enumerate(reversed(pushed))][::-1]
