"""Checks that no call tells anybody of a card that their view does not hold."""

import json
import re
from functools import lru_cache

from bot.chat.buttons import Press, Verb
from bot.games.house.cards import COLOURS, DEVIL, GHOST, OBJECTS
from bot.games.house.cards import face as house_face
from engine import house, ramee
from engine.ramee.melds import value_cards

_FACE = re.compile(r"(?<![0-9A-Za-z])(?:10|[2-9JQKA])[♠♣♦♥SCDH](?![0-9A-Za-z])")
_LETTERS = str.maketrans("♠♣♦♥", "SCDH")
_HOUSE = {spelling: str(card) for card in house.PACK for spelling in (house_face(card), str(card))}
_HOUSE_FACE = re.compile(rf"\b(?:[GR][1-5]|F1[0-3]|F[1-9]|DEVIL)\b|{GHOST}?[{COLOURS}]|[{OBJECTS}{DEVIL}]")


@lru_cache(maxsize=1024)
def cards_in(text):
    """Those of any game, as the engine or the screens write them."""
    playing_cards = frozenset(face.translate(_LETTERS) for face in _FACE.findall(text))
    return playing_cards | {_HOUSE[face] for face in _HOUSE_FACE.findall(text)}


def may_be_named(view):
    known = repr(view)
    if isinstance(view, house.View):
        known += repr(house.one_short(view.hand))
    if isinstance(view, ramee.View) and view.rules.twenty_one:
        known += repr(value_cards(view.cut))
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


def _presses(call):
    rows = call.params.get("reply_markup", {}).get("inline_keyboard", [])
    return [
        Press.parse(button["callback_data"]) for row in rows for button in row if "callback_data" in button
    ]


class Watchman:
    """Call it after each invocation. It knows what each person has been entitled to in this deal."""

    def __init__(self, room, longest_call=0):
        self.room, self._longest_call = room, longest_call
        self._known_before, self._dealt_at = {}, 0
        self.calls_read = 0
        self._deal = self._counter = None
        self._known = {}
        self._seeds = set()
        """Every seed that the table has had. Those of deals that were never finished stay secret for ever."""
        self._results = {}
        """For the seed of each finished deal, which its result shows, what an onlooker may know of it."""
        self._results_by_version = {}

    def __call__(self):
        if table := self.room.stored():
            self.learn(table)
        self.read_calls()

    def learn(self, table):
        if table.version == self._counter:
            return
        self._counter = table.version
        self._seeds |= {table.next_deal.seed, table.deal and table.deal.seed} - {"", None}
        if not table.deal:
            return
        self._players = [seat.id for seat in table.players]
        if table.deal.version != self._deal:
            self._known_before, self._dealt_at = self._known, self.room.now
            self._deal, self._known = table.deal.version, {}
        for seat in (None, *table.seats):
            known = self._known.setdefault(seat and seat.id, set())
            known |= may_be_named(table.view(seat))
        if not table.mover:
            # Every result of House Thirteen says who was left with the Devil.
            self._results[table.deal.seed] = may_be_named(table.view(None)) | {"DEVIL"}
            self._results_by_version[table.version] = self._results[table.deal.seed]

    def _allowed(self, call, said, person):
        if any(press.verb is Verb.DEAL for press in _presses(call)):
            return {"DEVIL"}  # a lobby names no card, but for the one in House Thirteen's summary
        if "Best hand:" in said:  # /stats names a play from any finished deal
            return set().union(*self._results.values())
        for seed, public in self._results.items():
            if seed in said:
                return public
        before = self._known_before.get(person, self._known_before.get(None, set()))
        if 0 <= call.time - self._dealt_at < self._longest_call and cards_in(said) <= before:
            return before  # it was written in the last deal, and held up on its way
        return self._known.get(person, self._known.get(None, set()))

    def may_be_on_page(self, person):
        table = self.room.stored()
        if not table.deal:
            return {"DEVIL"}
        known = self._known.get(person, self._known.get(None, set()))
        return known | (set() if table.mover else self._results[table.deal.seed])

    def read_reply(self, person, text, when_asked=frozenset()):
        """Of the table page. Call it after the check of the invocation itself.

        `when_asked` is what the page might show as the request began, in case a deal has begun since.
        """
        said, table = text.replace("\\n", " "), self.room.stored()
        allowed = self.may_be_on_page(person) | when_asked
        for version, public in self._results_by_version.items():
            if f'"turn":{version},' in said:  # it may have ended a deal, and the next have begun since
                allowed |= public
        if table.game.name == "ramee":
            said = re.sub(r'"jokers":\[[^]]*]', "", said)  # which cards are wild, wherever they lie
        assert cards_in(said) <= allowed, (person, cards_in(said) - allowed)
        assert not any(seed in said for seed in self._seeds - set(self._results)), "a seed"

    def read_calls(self):
        calls = self.room.telegram.calls
        for call in calls[self.calls_read :]:
            said = json.dumps(call.params, ensure_ascii=False, default=lambda upload: "").replace("\\n", " ")
            person = audience(self.room.telegram, call)
            assert cards_in(said) <= self._allowed(call, said, person), (person, call)
            owners = {self._players[press.seat] for press in _presses(call) if press.seat is not None}
            assert owners <= {person}, (person, call)
            assert not any(seed in said for seed in self._seeds - set(self._results)), ("a seed", call)
        self.calls_read = len(calls)
