"""Where things are on a phone's screen, measured from the bottom of the chat, by the sandbox page's sizes."""

import math
import re
from typing import NamedTuple

from infra.sandbox.markup import parse_html

ROW, LINE, BUBBLE, NAME, GAP, PICTURE, FILE = 41, 20, 12, 20, 7, 240, 48
LETTERS_A_LINE = 38


class Spot(NamedTuple):
    height: float
    """In pixels."""
    across: float
    """From 0 at the left to 1 at the right."""


def _text_height(message):
    def three_lines(quotation):
        return "\n".join(quotation[1].split("\n")[:3])

    html = re.sub(r"(?s)<blockquote expandable>(.*?)</blockquote>", three_lines, message.html)
    lines = sum(max(1, math.ceil(len(line) / LETTERS_A_LINE)) for line in parse_html(html)[0].split("\n"))
    attached = 0 if not message.file else PICTURE if message.file.name.endswith(".png") else FILE
    return BUBBLE + NAME * (not message.chat.is_private) + LINE * lines + attached


def buttons_in_sight(player):
    """Each button with its message, its lowest pixel, and its left and right edges."""
    height = 0
    for message in reversed(player.room.telegram.seen_by(player.person, player.chat, player.topic)):
        for row in reversed(message.buttons):
            for place, button in enumerate(row):
                yield message, button, height, place / len(row), (place + 1) / len(row)
            height += ROW
        height += _text_height(message) + GAP


def spots(player):
    """Each button with its message, and places on it: its middle, and near two corners."""
    for message, button, low, left, right in buttons_in_sight(player):
        shares = (0.5, 0.1, 0.9)
        yield message, button, [Spot(low + ROW * share, left + (right - left) * share) for share in shares]


def under(player, spot):
    """The message and button at a spot, or None if there is only text."""
    for message, button, low, left, right in buttons_in_sight(player):
        if low <= spot.height < low + ROW and left <= spot.across < right:
            return message, button
    return None
