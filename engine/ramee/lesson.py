"""The deal that teaches Ramee, in three turns against one computer."""

from engine.cards import parse_cards, without
from engine.game import Lesson, Step
from engine.ramee.rules import PRESETS, cards_for
from engine.ramee.state import start

_RULES = PRESETS["ramee"]
_HANDS = (
    parse_cards("4H 5H 7S 7D 10S QS 9D 2C 3C 4C KD JH AH"),
    parse_cards("AS 2S 3S 8H 8D 8C 10D JD KC QH 3D 5D 6S"),
)
_CUT_OPEN_AND_STOCK = parse_cards("9C 6H 4D 7C QD 5C")
_STEPS = (
    *(Step("draw open", "the aim"), Step("discard KD", "discarding")),
    *(Step("draw stock"), Step("discard KC")),
    *(Step("draw stock", "the stock"), Step("discard JH", "sets")),
    *(Step("draw stock"), Step("discard QH")),
    *(Step("draw stock", "jokers"), Step("declare AH", "declaring")),
)
_REST = without(cards_for(_RULES, len(_HANDS)), [*_HANDS[0], *_HANDS[1], *_CUT_OPEN_AND_STOCK])

LESSON = Lesson("ramee", start(_RULES, _HANDS, [*_CUT_OPEN_AND_STOCK, *_REST], b"lesson", first=0), _STEPS)
