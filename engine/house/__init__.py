"""House Thirteen. The rule sheet is seeds/house/rules.md."""

from engine.house.assist import every_set
from engine.house.cards import DEVIL, PACK, Card, in_order, parse_cards
from engine.house.history import FACES, Event
from engine.house.move import DONE, ROLL, TAKE, Move
from engine.house.ranking import has_another_set, ranked_sets, spare_cards
from engine.house.rules import PRESETS, SWITCHES, Rules
from engine.house.sets import one_short, set_kind, set_points
from engine.house.state import State
from engine.house.view import View

__all__ = [
    "DEVIL",
    "DONE",
    "FACES",
    "PACK",
    "PRESETS",
    "ROLL",
    "SWITCHES",
    "TAKE",
    "Card",
    "Event",
    "Move",
    "Rules",
    "State",
    "View",
    "every_set",
    "has_another_set",
    "in_order",
    "one_short",
    "parse_cards",
    "ranked_sets",
    "set_kind",
    "set_points",
    "spare_cards",
]
