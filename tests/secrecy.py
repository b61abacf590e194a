"""Checks that no call tells anybody of a card that their view does not hold."""

import json
import re

from bot.chat.buttons import Press
from bot.chat.games.house.cards import COLOURS, DEVIL, GHOST, OBJECTS
from bot.chat.games.house.cards import face as house_face
from bot.chat.screens.lobby import lobby_screen
from engine import house

_FACE = re.compile(r"(?<![0-9A-Za-z])(?:10|[2-9JQKA])[♠♣♦♥SCDH](?![0-9A-Za-z])")
_LETTERS = str.maketrans("♠♣♦♥", "SCDH")
_HOUSE = {spelling: str(card) for card in house.PACK for spelling in (house_face(card), str(card))}
_HOUSE_FACE = re.compile(rf"\b(?:[GR][1-5]|F1[0-3]|F[1-9]|DEVIL)\b|{GHOST}?[{COLOURS}]|[{OBJECTS}{DEVIL}]")


def cards_in(text):
    """Those of any game, as the engine or the screens write them."""
    playing_cards = {face.translate(_LETTERS) for face in _FACE.findall(text)}
    return playing_cards | {_HOUSE[face] for face in _HOUSE_FACE.findall(text)}


def may_be_named(view):
    known = repr(view)
    if isinstance(view, house.View):
        known += repr(house.one_short(view.hand))
    return cards_in(known)


def audience(telegram, call):
    """The one person who sees what this call says, or None if a group does."""
    params = call.params
    if call.method == "answerCallbackQuery":
        return telegram.taps[params["callback_query_id"]].person.id
    if call.method == "editEphemeralMessageText":
        return params["receiver_user_id"]
    # A new ephemeral message counts as public: Telegram may ignore the parameter.
    return params["chat_id"] if params.get("chat_id", 0) > 0 else None


def _seats_named(call):
    """Whose hands these buttons belong in."""
    rows = call.params.get("reply_markup", {}).get("inline_keyboard", [])
    presses = [
        Press.parse(button["callback_data"]) for row in rows for button in row if "callback_data" in button
    ]
    return {press.seat for press in presses} - {None}


class Watchman:
    """Call it after each invocation. It knows what each person has been entitled to in this deal."""

    def __init__(self, room):
        self.room = room
        self.calls_read = 0
        self._deal = self._seed = self._counter = None
        self._known = {}
        self._harmless = set()

    def __call__(self):
        if table := self.room.stored():
            self.learn(table)
        self.read_calls()

    def learn(self, table):
        if table.deal and table.counter == self._counter:
            return
        self._counter = table.counter
        self._harmless |= {notice.text for notice in table.notices}
        if not table.deal:
            self._harmless.add(lobby_screen(table).text)
            self._seed = table.seed
            return
        self._seats = [seat.id for seat in table.seats]
        if table.deal.stamp != self._deal:
            self._deal, self._known = table.deal.stamp, {}
        for seat in (None, *table.seats):
            known = self._known.setdefault(seat and seat.id, set())
            known |= may_be_named(table.view(seat))
        self._seed = table.deal.seed if table.mover else table.seed

    def read_calls(self):
        calls = self.room.telegram.calls
        for call in calls[self.calls_read :]:
            if call.params.get("text") in self._harmless:
                continue
            said = json.dumps(call.params, ensure_ascii=False, default=lambda upload: "").replace("\\n", " ")
            person = audience(self.room.telegram, call)
            named = cards_in(said)
            assert named <= self._known.get(person, self._known.get(None, set())), (person, call)
            assert {self._seats[seat] for seat in _seats_named(call)} <= {person}, (person, call)
            assert not (self._seed and self._seed in said)
        self.calls_read = len(calls)
