"""Writes and reads the data that buttons and links carry. None of it is secret, and none is trusted."""

import re
from collections.abc import Sequence
from enum import StrEnum, unique
from urllib.parse import quote, urlencode

from bot.structs import Frozen
from bot.table.ids import PageKey, TableId


@unique
class Verb(StrEnum):
    """What a button does. The letters are in messages already sent, so they never change."""

    JOIN = "j"
    LEAVE = "l"
    REALLY_LEAVE = "L"
    STAY = "S"
    ADD_COMPUTER = "c"
    REMOVE_COMPUTER = "u"
    LEVEL = "b"
    HINTS = "y"
    MENU = "o"
    PRESET = "e"
    SWITCH = "w"
    LENGTH = "N"
    PRICE = "P"
    PACE = "t"
    REJOIN = "R"
    DEAL = "d"
    NEXT_DEAL = "n"
    REALLY_NEXT_DEAL = "I"
    REMATCH = "a"
    CHANGE = "C"
    END = "E"
    REALLY_END = "Z"
    PROPOSE_END = "7"
    AGREE = "9"
    SCORE = "O"
    ROTATION = "W"
    HAND = "h"
    PEEK = "k"
    TABLE = "5"
    RULES = "r"
    PAUSE = "z"
    RESUME = "g"
    KEEP = "8"
    REMOVE = "x"
    RECORD = "q"
    REVIEW = "V"
    SOLO = "D"
    REALLY_SOLO = "X"
    CHANGE_GAME = "J"
    LEAVE_LESSON = "Y"
    LANGUAGE = "s"
    SETTINGS = "G"
    FORGET = "F"
    START_AFRESH = "A"
    LINK = "K"
    GAME = "Q"
    ANOTHER_TABLE = "2"
    WATCH = "3"
    TOURNAMENT = "4"
    COMMAND = "T"
    MOVE = "m"
    SHORTCUT = "M"
    MOVE_AHEAD = "f"
    AUTO_PASS = "U"
    PICK = "p"
    FOLD = "v"
    SORT = "B"
    HINT = "i"


class Press(Frozen):
    """One button's callback data: which table it is for, what it does, and when it was made."""

    table: TableId
    verb: Verb
    version: int = 0
    """The table's version when what the button acts on began: a lobby, a result, a hand or a move."""
    seat: int | None = None
    """Whose hand the button is in."""
    detail: str = ""

    def __str__(self) -> str:
        seat = "" if self.seat is None else self.seat
        return f"{self.table}|{self.verb}|{self.version}|{seat}|{self.detail}"

    @classmethod
    def parse(cls, data: str) -> "Press | None":
        match = _PRESS.fullmatch(data)
        if not match or not (table := TableId.parse(match[1])):
            return None
        return cls(table, Verb(match[2]), int(match[3]), int(match[4]) if match[4] else None, match[5])


FROM_LIST = "list"
"""The detail of a Join that is not on its table's own message, and is good for any game there."""

_PRESS = re.compile(rf"([-0-9_]+)\|([{''.join(Verb)}])\|([0-9]{{1,12}})\|([0-9]?)\|([-a-z0-9_ /]{{0,40}})")
LESSONS_LINK = "learn"
_HAND_LINK = "hand"
_INVITE_LINK = "join"
_REMIND_LINK = "remind"
_TOURNAMENT_LINK = "tournament"
_REVIEW_LINK = re.compile(r"review([0-9]{1,12})at([-0-9_]+)")
_DAILY_LINK = re.compile(r"daily(-[1-9][0-9]{0,16})?")


def hand_link(bot: str, table: TableId) -> str:
    return f"https://t.me/{bot}?start={_HAND_LINK}{table}"


def remind_link(bot: str, table: TableId) -> str:
    return f"https://t.me/{bot}?start={_REMIND_LINK}{table}"


def linked_reminders(start: str) -> TableId | None:
    return TableId.parse(start.removeprefix(_REMIND_LINK)) if start.startswith(_REMIND_LINK) else None


def tournament_link(bot: str, home: int) -> str:
    return f"https://t.me/{bot}?start={_TOURNAMENT_LINK}{home}"


def linked_tournament(start: str) -> TableId | None:
    """The own table of the group that holds it."""
    return TableId.parse(start.removeprefix(_TOURNAMENT_LINK)) if start.startswith(_TOURNAMENT_LINK) else None


def message_link(supergroup: int, message: int) -> str:
    return f"https://t.me/c/{-supergroup - 10**12}/{message}"


def lessons_link(bot: str) -> str:
    return f"https://t.me/{bot}?start={LESSONS_LINK}"


def review_link(bot: str, press: Press) -> str:
    return f"https://t.me/{bot}?start=review{press.version}at{press.table}"


def linked_review(start: str) -> Press | None:
    """The Review button that a `/start` argument stands for."""
    match = _REVIEW_LINK.fullmatch(start)
    return Press(table, Verb.REVIEW, int(match[1])) if match and (table := TableId.parse(match[2])) else None


def daily_link(bot: str, group: int) -> str:
    return f"https://t.me/{bot}?start=daily{group}"


def group_of_daily_link(start: str) -> int | None:
    """The group whose link to the deal of the day this `/start` argument is, or 0 if it names none."""
    return int(match[1] or 0) if (match := _DAILY_LINK.fullmatch(start)) else None


def page_link(bot: str, key: PageKey, has_main_app: bool) -> str:
    """Straight to the table page if the bot has a Main Mini App, and otherwise to the private chat."""
    return f"https://t.me/{bot}?{'startapp' if has_main_app else 'start'}={key}"


def invite_link(bot: str, key: PageKey) -> str:
    return f"https://t.me/{bot}?start={_INVITE_LINK}{key}"


def is_invite(start: str) -> bool:
    return start.startswith(_INVITE_LINK)


def invite_key(start: str) -> PageKey | None:
    key = PageKey.parse(start.removeprefix(_INVITE_LINK)) if is_invite(start) else None
    return key if key and key.table.number else None


def share_link(link: str, text: str) -> str:
    """Has the app ask which chat to send the link to."""
    return f"https://t.me/share/url?{urlencode({'url': link, 'text': text}, quote_via=quote)}"


def page_address(app_url: str, key: PageKey) -> str:
    return f"{app_url}/app/?startapp={key}"


def linked_table(start: str) -> TableId | None:
    """The table that a `/start` argument names, whichever link it comes from."""
    if review := linked_review(start):
        return review.table
    if key := PageKey.parse(start) or invite_key(start):
        return key.table
    return linked_hand(start) or linked_reminders(start) or linked_tournament(start)


def linked_hand(start: str) -> TableId | None:
    return TableId.parse(start.removeprefix(_HAND_LINK)) if start.startswith(_HAND_LINK) else None


def move_detail(move: object, hand: Sequence[object]) -> str:
    """`play 3S 3H` as `play/5`: the cards become a bit mask of their places in the hand."""
    cards: list[str | None] = [str(card) for card in hand]
    words, mask = [], 0
    for word in str(move).split():
        if word in cards:
            place = cards.index(word)
            cards[place] = None
            mask |= 1 << place
        else:
            words.append(word)
    return f"{' '.join(words)}/{mask}"


def move_text(detail: str, hand: Sequence[object]) -> str:
    """The inverse of `move_detail`, or `ValueError`."""
    words, _slash, digits = detail.partition("/")
    mask = int(digits)
    if not 0 <= mask < 1 << len(hand):
        raise ValueError("no such place in the hand")
    return " ".join([words, *(str(card) for place, card in enumerate(hand) if mask >> place & 1)])


def add_to_group_link(bot: str) -> str:
    return f"https://t.me/{bot}?startgroup=play"
