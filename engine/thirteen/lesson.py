"""The deal that teaches Thirteen, in seven turns against two computers."""

from engine.cards import parse_cards
from engine.game import Lesson, Step
from engine.thirteen.rules import PRESETS
from engine.thirteen.state import start

_HANDS = (
    "3S 4D 5H 6S 7C 9H JS JH QS QC QD QH AH",
    "3C 4S 5C 5D 6C 7D 8C 9S 10D JD KS AC 2S",
    "3D 3H 4C 4H 6D 8S 8H 9D 10S 10C KC KD AD",
)
_STEPS = (
    *(Step("play 3S", "the aim"), Step("play 6C"), Step("play 9D")),
    *(Step("play 9H", "beating"), Step("pass"), Step("pass")),
    *(Step("play 4D 5H 6S 7C", "leading"), Step("play 7D 8C 9S 10D"), Step("pass")),
    *(Step("pass", "passing"), Step("play 5C 5D"), Step("play 8S 8H")),
    *(Step("play JS JH", "pairs"), Step("pass"), Step("pass")),
    *(Step("play AH", "ranks"), Step("play 2S"), Step("pass")),
    Step("play QS QC QD QH", "bombs"),
)

LESSON = Lesson("classic", start(PRESETS["classic"], list(map(parse_cards, _HANDS))), _STEPS)
