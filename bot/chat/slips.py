"""Keeps the second tap of a double tap from making a move, by keeping moves away from under the finger.

A chat grows from the bottom, so a finger stays at one distance from the bottom while the messages change.
"""

from collections.abc import Callable
from dataclasses import replace

from bot.chat.buttons import Press, Verb
from bot.chat.screen import Button, Rows
from bot.chat.state import Finger

MOVES = frozenset({Verb.MOVE, Verb.SHORTCUT, Verb.MOVE_AHEAD, Verb.AUTO_PASS})

# Heights in rows of buttons. An app's text size is unknown to us, so each may be one more.
MENTION_HEIGHT = 4
EMPTY_HAND_HEIGHT = 2
LINES_A_ROW = 2


def finger_on(rows: Rows, data: str) -> Finger | None:
    """Where the button with this data is in a keyboard."""
    for height, row in enumerate(reversed(rows)):
        for place, key in enumerate(row):
            if key.data == data:
                return Finger((height,), round(place / len(row), 2), round((place + 1) / len(row), 2))
    return None


def also_above(finger: Finger, height: int) -> Finger:
    """The finger, if a message of this height may lie below the one that it tapped."""
    higher = {row + height + more for row in finger.rows for more in (0, 1)}
    return replace(finger, rows=tuple(sorted({*finger.rows, *higher})))


def guarded(rows: Rows, finger: Finger | None, spacer: Callable[[], Button], text: str) -> Rows:
    """The keyboard, with a row that does nothing wherever a move would be under the finger.

    A keyboard that has shrunk is filled up until its `text` reaches the finger, or the tap would hit the
    message above.
    """
    if not finger or not finger.rows:
        return rows
    upward = list(reversed(rows))
    for height in finger.rows:
        row = upward[height] if height < len(upward) else []
        for place, key in enumerate(row):
            is_under = (
                round(place / len(row), 2) < finger.right and round((place + 1) / len(row), 2) > finger.left
            )
            if is_under and (press := Press.parse(key.data)) and press.verb in MOVES:
                upward.insert(height, [spacer()])
                break
    text_height = max(1, (text.count("\n") + 1) // LINES_A_ROW)
    upward += [[spacer()] for _row in range(len(upward) + text_height, finger.rows[0] + 1)]
    return upward[::-1]
