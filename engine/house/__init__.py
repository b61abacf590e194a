"""House Thirteen. The rule sheet is seeds/house/rules.md."""

from engine.house.assist import every_set
from engine.house.cards import DEVIL, PACK, Card, in_order, one_short, parse_cards, set_kind, set_points
from engine.house.plans import has_another_set, ranked_sets, spare_cards
from engine.house.rules import PRESETS, SWITCHES, Rules
from engine.house.state import DONE, FACES, ROLL, TAKE, Event, Move, State, View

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
