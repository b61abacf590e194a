"""Players' names, made short, inert and distinct."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import takewhile

LONGEST = 12
LONGEST_IN_FULL = 64
LONGEST_TITLE = 24
"""Of a group."""
FORGOTTEN = "?"
ROBOT = "🤖"
COMPUTERS = ("Mai", "Ravi", "Linh", "Asha", "Tuan", "Kiran", "Hoa", "Nila")

_JOINERS = "\u200c\u200d"  # invisible, but Indic scripts and emoji are spelt with them
_LOOK_BLANK = "\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0"
_UNITS_A_LETTER = 4  # of UTF-16, on average, so that eight names still fit in one short message
_MOST_MARKS = 3  # on one letter; more would spill over the lines around it


def tidy(name: str, longest: int = LONGEST) -> str:
    """The name cut to length and without invisible or control characters. It may come out empty."""
    letters: list[str] = []
    for char in unicodedata.normalize("NFC", " ".join(name.split())):
        category = unicodedata.category(char)
        if char in _LOOK_BLANK or char == ROBOT:
            continue
        if category.startswith("M") or char in _JOINERS:
            if letters and letters[-1] != " " and len(letters[-1]) <= _MOST_MARKS:
                letters[-1] += char
        elif category not in ("Cc", "Cf", "Cs", "Co") and (letters or char != " "):
            letters.append(char)
    if len(letters) > longest:
        # A Vietnamese name ends with the one that its owner goes by, so a short last word is kept.
        last_word = list(takewhile(lambda letter: letter != " ", reversed(letters)))[::-1]
        ending = ["…", " ", *last_word] if 0 < len(last_word) < longest / 2 else ["…"]
        letters[longest - len(ending) :] = ending
    while len("".join(letters).encode("utf-16-le")) > 2 * _UNITS_A_LETTER * longest:
        letters[-2:] = "…"
    return " ".join("".join(letters).split())


def distinct(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if somebody here has one that looks the same."""
    used = {_look(other) for other in taken}
    candidates = (name if n == 1 else f"{name} {n}" for n in range(1, len(used) + 2))
    return next(candidate for candidate in candidates if _look(candidate) not in used)


def _look(name: str) -> str:
    return re.sub(f"[{_JOINERS}\ufe0e\ufe0f]", "", unicodedata.normalize("NFKC", name)).casefold()
