"""Makes a move of each game by clicking in the chat."""

import re

CARD = re.compile(r"^(?:10|[2-9JQKA])[♠♣♦♥]\ufe0f?$")
# Otherwise a deal could end before its first move.
NO_INSTANT_WINS = ("Rules", "Instant wins")
ANSWERS = re.compile("^(❓|Lay |🎲 Roll|Give |😈 to |Finish my turn|.*: [0-9]+ card)")


def play_or_pass(phone):
    plays = phone.keys(re.compile("^Play"))
    phone.click(plays.first if plays.count() else phone.keys(re.compile("^Pass")).first)


def draw_or_discard(phone):
    for label in ("Declare", "Discard", "Draw from stock"):
        if (keys := phone.keys(re.compile(f"^{label}"))).count():
            return phone.click(keys.first)
    raise AssertionError("no move is offered")


def answer(phone):
    phone.click(phone.hand.locator(".key", has_text=ANSWERS).first)
