"""The game that teaches House Thirteen, in three turns against three computers."""

from engine.game import Lesson, Step
from engine.house.cards import parse_cards
from engine.house.rules import PRESETS
from engine.house.state import start

_HANDS = (
    "G1 G1 G2 G3 G4 R1 R1 F1 F2 F2 F2 F7 F10 F12 F13",
    "R2 R3 R4 F3 F3 F3 F4 F4 F4 F5 F5 F5 F6 F8 F9",
    "G2 G3 G5 R2 R4 R5 F1 F6 F7 F8 F9 F10 F11 F12 F13",
    "G4 G5 R3 R5 F1 F6 F7 F8 F9 F10 F11 F11 F12 F13 DEVIL",
)
_SEED = b"lesson 3"
"""It decides which card each draw brings, and that the learner rolls the Devil."""
_STEPS = (
    *(Step("draw 1", "the aim"), Step("lay more F2 F2 F2", "objects"), Step("lay G1 R1 R1", "hauntings")),
    *map(Step, ("draw 3", "lay F3 F3 F3", "draw 8", "lay F1 F6 F7", "draw 4", "lay F8 F9 F10")),
    *(Step("draw 9", "drawing"), Step("roll", "the Devil"), Step("curse 2", "the die")),
    *map(Step, ("draw 4", "lay F4 F4 F4", "draw 3", "lay F8 F9 F10", "draw 9", "lay F1 F6 F7")),
    *(Step("draw 0", "the end"), Step("lay more F1 F7 F10", "mixed"), Step("lay G1 G2 G3 G4 G5", "colours")),
    *map(Step, ("draw 4", "lay more F5 F5 F5", "lay F6 F8 F9")),
)

LESSON = Lesson("house", start(PRESETS["house"], list(map(parse_cards, _HANDS)), _SEED, first=0), _STEPS)
