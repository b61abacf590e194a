"""An independent account of the moves: who asked for which, what they were told, and what was stored."""

import re

from greenlet import getcurrent

from bot.chat.buttons import Press, Verb, move_text
from bot.table import clock
from tests.faults.phones import PageRequest

_CONFIRMED = re.compile(r"You (played|passed|drew|discarded|declared|rolled|laid|gave|took|swapped)")


def move_press(update):
    press = Press.parse(update.get("callback_query", {}).get("data", ""))
    return press if press and press.verb is Verb.MOVE else None


def _move_asked(parcel, table):
    """The move that this asks for, if it is from the mover and for this turn."""
    turn = table.mover.id, table.version
    if isinstance(parcel, PageRequest):
        is_move = parcel.route == "move" and (parcel.page.id, parcel.body["turn"]) == turn
        return parcel.body["move"] if is_move else None
    press = move_press(parcel) if isinstance(parcel, dict) else None
    if press and (parcel["callback_query"]["from"]["id"], press.version) == turn:
        return move_text(press.detail, table.view(table.mover).hand)
    return None


class Ledger:
    def __init__(self, room):
        self.room = room
        self.problems = []
        self.made_by = {}
        """For each version, the tap's id or the page's request whose move was stored."""
        self.taps = []
        self._table = None

    def note_write(self):
        """Problems are kept, not raised, or the bot would take them for faults of its own."""
        before, after = self._table, self.room.stored()
        self._table = after
        if not before or not before.deal:
            return
        if after.version < before.version:
            self.problems.append("the table went back in time")
        elif after.deal and after.deal.version == before.deal.version:
            made = before.deal.moves
            if after.deal.moves[: len(made)] != made:
                self.problems.append("a stored move was lost")
            elif after.deal.moves != made and before.mover.plays_in_person:
                self._account_for(before, after.deal.moves[len(made)])

    def _account_for(self, table, move):
        has_no_other = [str(each) for each in table.view(table.mover).moves] == ["pass"]
        if has_no_other and table.mover.id in self._table.auto_passers:
            return
        parcel = getcurrent().parcel
        asked = _move_asked(parcel, table)
        if asked and str(table.game.parse_move(asked)) == move and table.version not in self.made_by:
            self.made_by[table.version] = parcel if isinstance(parcel, PageRequest) else parcel["update_id"]
        elif self.room.now < table.clock.turn.began + clock.TURN_SECONDS[table.choices.pace]:
            self.problems.append(f"nobody asked for {move}")

    def note_reply(self, request, status):
        if status not in (200, 304, 409, 503):
            self.problems.append(f"the page's {request.route or 'poll'} got a {status}")
        elif request.route == "move" and status != 503:
            is_stored = self.made_by.get(request.body["turn"]) is request
            if is_stored != (status == 200):
                self.problems.append(f"a move that is {'' if is_stored else 'not '}stored got a {status}")

    def check(self):
        assert self.problems == [], self.problems
        for update in self.taps:
            answer = self.room.telegram.answer_to(update["callback_query"]["id"])
            if answer and _CONFIRMED.match(answer.text):
                assert self.made_by.get(move_press(update).version) == update["update_id"], (
                    "a confirmed move is not stored"
                )
