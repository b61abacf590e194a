"""Lays out the winning cards in the result's picture: one group as a fan, several in rows."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from bot.chat.podium import ShownCard
from infra.picture.faces import ASPECT, INDEX_WIDTH, face, is_house_card
from infra.picture.shapes import turned

Group = Sequence[ShownCard]

_CARD_WIDTHS = range(190, 19, -4)
_GROUP_GAP, _ROW_GAP = 30, 20
_SHADOW, _SHADOW_DROP = "#0a3a2b", 5
_FAN_DEGREES_A_CARD, _FAN_DEGREES = 7, 26


class PlacedCard(NamedTuple):
    """Says where one card lies in the picture, and how far it is turned."""

    shown: ShownCard
    x: float
    y: float
    """Of its centre, from the top of the layout and its middle line."""
    degrees: float = 0


class CardLayout(NamedTuple):
    """Holds the positions of all the cards in the picture, and draws them."""

    cards: list[PlacedCard]
    card_width: int

    @property
    def width(self) -> float:
        return max((2 * abs(card.x) + self._extent(card)[0] for card in self.cards), default=0)

    @property
    def height(self) -> int:
        return math.ceil(max((card.y + self._extent(card)[1] / 2 for card in self.cards), default=0))

    def draw(self, image: Image.Image, top: int) -> None:
        faces = {shown: face(shown, self.card_width) for shown in {card.shown for card in self.cards}}
        sprites = []
        for card in self.cards:
            sprite = turned(faces[card.shown], card.degrees)
            left = round((image.width - sprite.width) / 2 + card.x)
            sprites.append((sprite, left, round(top + card.y - sprite.height / 2)))
        for sprite, x, y in sprites:
            image.paste(_SHADOW, (x, y + _SHADOW_DROP), sprite)
        for sprite, x, y in sprites:
            image.paste(sprite, (x, y), sprite)

    def _extent(self, card: PlacedCard) -> tuple[float, float]:
        sin, cos = math.sin(math.radians(abs(card.degrees))), math.cos(math.radians(card.degrees))
        return self.card_width * (cos + ASPECT * sin), self.card_width * (sin + ASPECT * cos)


def lay_out(groups: Sequence[Group], width: int, height: int) -> CardLayout:
    """With the largest cards that fit."""
    groups = [group for group in groups if group]

    def at(card_width: int) -> CardLayout:
        cards = _fan(groups[0], card_width) if len(groups) == 1 else _rows(groups, card_width, width)
        return CardLayout(cards, card_width)

    fitting = (each for each in map(at, _CARD_WIDTHS) if each.width <= width and each.height <= height)
    return next(fitting, None) or at(_CARD_WIDTHS[-1])


def _fan(group: Group, card_width: int) -> list[PlacedCard]:
    turn = min(_FAN_DEGREES_A_CARD, _FAN_DEGREES / len(group))
    radius = _step(group, card_width) / math.radians(turn)
    cards = []
    for place, card in enumerate(group):
        degrees = turn * (place - (len(group) - 1) / 2)
        x, drop = radius * math.sin(math.radians(degrees)), radius * (1 - math.cos(math.radians(degrees)))
        cards.append(PlacedCard(card, x, card_width * ASPECT / 2 + drop, degrees))
    return cards


def _rows(groups: Sequence[Group], card_width: int, width: int) -> list[PlacedCard]:
    # Wrapping as narrowly as the fewest rows allow evens them out.
    fewest = _wrapped(groups, card_width, width)
    narrower = (_wrapped(groups, card_width, limit) for limit in range(width // 2, width, 50))
    rows = next((rows for rows in narrower if len(rows) == len(fewest)), fewest)
    cards = []
    for number, row in enumerate(rows):
        x = (card_width - _span(row, card_width)) / 2
        y = card_width * ASPECT * (number + 0.5) + _ROW_GAP * number
        for group in row:
            cards += [PlacedCard(card, x + i * _step(group, card_width), y) for i, card in enumerate(group)]
            x += _span([group], card_width) + _GROUP_GAP
    return cards


def _wrapped(groups: Sequence[Group], card_width: int, width: int) -> list[list[Group]]:
    rows: list[list[Group]] = []
    for group in groups:
        if rows and _span([*rows[-1], group], card_width) <= width:
            rows[-1].append(group)
        else:
            rows.append([group])
    return rows


def _span(row: Sequence[Group], card_width: int) -> int:
    cards = sum(card_width + _step(group, card_width) * (len(group) - 1) for group in row)
    return cards + _GROUP_GAP * (len(row) - 1)


def _step(group: Group, card_width: int) -> int:
    """House's cards have no corner index, so they barely overlap."""
    return round(card_width * (0.92 if is_house_card(group[0].name) else INDEX_WIDTH))
